#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace flambeau {

/// Writes `parts`, one after another, to a temporary file and renames that to `path`, so that a failure leaves an
/// existing file whole. Symbolic links are followed. A pipe, a device or /dev/stdout is written to directly.
void write_file(const std::filesystem::path& path, std::span<const std::string_view> parts);

/// Throws the Error that `write_file` would, as far as that is known beforehand. Changes nothing.
void check_writable(const std::filesystem::path& path);

}  // namespace flambeau
