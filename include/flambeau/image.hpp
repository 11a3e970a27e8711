#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace flambeau {

/// Rows of 8-bit red, green and blue, from the top.
struct Image {
  int width = 0, height = 0;
  std::vector<std::uint8_t> pixels{};
  std::map<std::string, std::string> text{};  ///< Metadata in UTF-8, by keys of 1 to 79 ASCII characters.
  bool operator==(const Image&) const = default;
};

/// Writes a PNG and renames it into place, so that a failure leaves an existing file whole. No `threads` means all.
void save(const Image& image, const std::filesystem::path& path, int threads = 0);

/// Throws the Error that `save` would for this path: a format that is not written, or a place that cannot be.
void check_savable(const std::filesystem::path& path);

}  // namespace flambeau
