#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace flambeau::media {

/// What can be told of a PNG, JPEG or OpenEXR file without decoding it.
struct StoredPicture {
  std::map<std::string, std::string> text{};  ///< A long text may be empty, or in pieces.
  bool has_pixels = false;                    ///< If not, the file ends within its header.
  bool is_whole = false;
};

/// Nothing if the file is none of these. Only `to_the_end` is `is_whole` found out, for files as they are written here.
std::optional<StoredPicture> inspect_picture(const std::filesystem::path& path, bool to_the_end);

}  // namespace flambeau::media
