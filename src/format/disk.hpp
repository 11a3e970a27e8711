#pragma once

#include <filesystem>
#include <string>

namespace flambeau::format {

inline constexpr std::size_t largest_file = std::size_t{1} << 30;
/// Of a picture that is larger, only this much is read: a poster's flame comes before its pixels.
inline constexpr std::size_t start_of_huge_picture = std::size_t{1} << 26;

/// Throws an Error that names the path and the cause.
std::string read_bytes(const std::filesystem::path& path);

}  // namespace flambeau::format
