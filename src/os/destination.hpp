#pragma once

#include <filesystem>
#include <string>

namespace flambeau::os {

/// Where bytes written to a path end up.
struct Destination {
  std::filesystem::path path;  ///< With symbolic links followed.
  bool is_stream = false;      ///< A pipe, a device or an open descriptor, which cannot be replaced by renaming.
  int descriptor = -1;         ///< For /dev/stdout and its like.
};

/// Unlike `canonical`, this reaches files that do not exist yet, and stops at a descriptor. Throws an Error for a loop.
Destination follow_links(const std::filesystem::path& path);
/// Throws an Error if `path` cannot be written.
Destination find_destination(const std::filesystem::path& path);

[[noreturn]] void refuse_to_write(const std::filesystem::path& path, const std::string& cause);
/// With `errno` as the cause.
[[noreturn]] void refuse_to_write(const std::filesystem::path& path);

}  // namespace flambeau::os
