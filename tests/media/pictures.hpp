#pragma once

#include <map>
#include <string>
#include <vector>

#include "flambeau/image.hpp"
#include "support/scratch.hpp"

namespace flambeau::test {

inline constexpr PixelFormat rgb_8{}, rgba_8{Depth::eight, true}, rgb_16{Depth::sixteen}, rgba_16{Depth::sixteen, true},
    rgb_linear{Depth::linear}, rgba_linear{Depth::linear, true};

/// Random bits, so as floats there are infinities and NaNs too.
inline Image noise(int width, int height, PixelFormat format = {}) {
  Image image{width, height, std::vector<std::uint8_t>(format.bytes() * width * height), {}, format};
  std::uint64_t state = 1;
  for (std::uint8_t *byte = image.pixels.data(), *end = byte + image.pixels.size(); byte != end; ++byte) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    *byte = state >> 56U;
  }
  return image;
}

/// An empty text, the longest key, and a text of three JPEG segments.
inline std::map<std::string, std::string> long_texts() {
  std::string numbers;
  for (int i = 0; i < 30000; ++i) numbers += std::to_string(i);
  return {{"Empty", ""}, {std::string(79, 'k'), "caf\xC3\xA9"}, {"flam3_genome", numbers}};
}

/// The bytes of the file; a PNG unless `options` name a type.
inline std::string encoded(const Image& image, const SaveOptions& options = {}) {
  const Scratch folder;
  save(image, folder / "a.png", options);
  return folder.read("a.png");
}

}  // namespace flambeau::test
