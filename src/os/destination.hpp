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
/// Whether they lead to one name in one folder, which need not exist yet.
bool same_place(const std::filesystem::path& a, const std::filesystem::path& b);

std::filesystem::path folder_of(const std::filesystem::path& path);
/// Renames a finished file to `path`; false, with `errno` set, if that fails. If another program holds `path`, the file
/// gets a free name beside it, and an Error says which.
bool replace_with(const std::filesystem::path& finished, const std::filesystem::path& path);

[[noreturn]] void refuse_to_write(const std::filesystem::path& path, const std::string& cause);
/// With `errno` as the cause.
[[noreturn]] void refuse_to_write(const std::filesystem::path& path);

}  // namespace flambeau::os
