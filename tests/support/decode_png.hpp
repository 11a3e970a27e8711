#pragma once

#include <png.h>

#include <stdexcept>
#include <string>

#include "flambeau/image.hpp"

namespace flambeau::test {

/// Reads a PNG with libpng, which shares no code with our encoder but zlib. Even a warning throws.
inline Image decode_png(const std::string& bytes) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  Image image;
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) != 0) {
    png.format = PNG_FORMAT_RGB;
    image = {static_cast<int>(png.width), static_cast<int>(png.height), std::vector<std::uint8_t>(PNG_IMAGE_SIZE(png))};
    png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr);
  }
  if (png.warning_or_error != 0) throw std::runtime_error(std::string("libpng: ") + png.message);
  return image;
}

}  // namespace flambeau::test
