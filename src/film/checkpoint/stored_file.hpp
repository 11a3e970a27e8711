#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "os/input_file.hpp"

namespace flambeau::checkpoint {

/// An open checkpoint's bytes, for any number of threads. Every Error names the file.
class StoredFile : public os::InputFile {
 public:
  using InputFile::InputFile;

  /// Allocates nothing for bytes that are not there.
  std::string read(std::uint64_t offset, std::size_t size) const;
  /// Bytes that must have the checksum `expected`. A message calls them `what`.
  std::string read_checked(std::uint64_t offset, std::size_t size, std::uint32_t expected, std::string_view what) const;
  /// Bytes that their checksum follows. Moves `offset` past both.
  std::string read_sealed(std::uint64_t& offset, std::size_t size, std::string_view what) const;

  [[noreturn]] void refuse_as_damaged(std::string_view cause) const;
};

}  // namespace flambeau::checkpoint
