#pragma once

#include <png.h>

#include <bit>
#include <cstring>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "flambeau/image.hpp"

namespace flambeau::test {

struct PngFile {
  Image image;  ///< In the file's own format, without its text.
  std::map<std::string, std::string> text;
  bool is_srgb = false;
  unsigned pixels_per_metre = 0;
};

/// Reads a PNG with libpng, which shares no code with our compressor. Even a warning throws.
inline PngFile read_png(std::string_view bytes) {
  constexpr png_error_ptr complain = [](png_structp, const char* message) {
    throw std::runtime_error(std::string("libpng: ") + message);
  };
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, complain, complain);
  png_infop info = png_create_info_struct(png);
  const auto destroy = [&](png_structp) { png_destroy_read_struct(&png, &info, nullptr); };
  const std::unique_ptr<png_struct, decltype(destroy)> owner(png, destroy);
  png_set_read_fn(png, &bytes, [](png_structp from, png_bytep out, std::size_t size) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(from));
    if (size > rest.size()) png_error(from, "the file is cut short");
    std::memcpy(out, rest.data(), size);
    rest.remove_prefix(size);
  });
  png_read_png(png, info, std::endian::native == std::endian::little ? PNG_TRANSFORM_SWAP_ENDIAN : 0, nullptr);

  PngFile file;
  Image& image = file.image;
  image = {static_cast<int>(png_get_image_width(png, info)), static_cast<int>(png_get_image_height(png, info))};
  image.format = {png_get_bit_depth(png, info) == 16 ? Depth::sixteen : Depth::eight, png_get_channels(png, info) == 4};
  for (int y = 0; y < image.height; ++y) {
    const png_byte* row = png_get_rows(png, info)[y];
    image.pixels.insert(image.pixels.end(), row, row + png_get_rowbytes(png, info));
  }
  png_textp texts = nullptr;
  for (int i = png_get_text(png, info, &texts, nullptr); i-- > 0;) file.text[texts[i].key] = texts[i].text;
  file.is_srgb = png_get_valid(png, info, PNG_INFO_sRGB) != 0;
  file.pixels_per_metre = png_get_pixels_per_meter(png, info);
  return file;
}

inline Image decode_png(const std::string& bytes) { return read_png(bytes).image; }

}  // namespace flambeau::test
