#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "format/entries.hpp"

namespace flambeau::format {

/// Relates a file's decoded text to its bytes, whatever its encoding, line ends and quoting. Decoding keeps every <, so
/// the nth in one is the nth in the other.
class FileBytes {
 public:
  FileBytes(std::string_view bytes, std::string_view text);

  /// The bytes of an element that has this extent in the text.
  Extent locate(Extent element) const;
  /// `xml` in the file's encoding and with its line ends.
  std::string encode(std::string_view xml) const;

 private:
  std::string units_;  ///< A character for each code unit; that of a wide one is not ASCII unless the unit is.
  std::size_t width_ = 1;
  bool big_endian_ = false, is_utf8_ = true;
  std::string_view line_end_ = "\n";
  std::vector<std::size_t> in_text_, in_units_;  ///< The places of <.
};

}  // namespace flambeau::format
