#include <functional>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "flambeau/image.hpp"
#include "media/pictures.hpp"
#include "media/png_filter.hpp"
#include "support/decode_png.hpp"

namespace flambeau::test {
namespace {

Image painted(int width, int height, const std::function<unsigned(int x, int y)>& brush) {
  Image image{width, height};
  for (int y = 0; y < height; ++y) {
    for (int i = 0; i < 3 * width; ++i) image.pixels.push_back(static_cast<std::uint8_t>(brush(i / 3, y)));
  }
  return image;
}

TEST(Png, KeepsEveryPixelAtAnySize) {
  // One pixel, a row, a column, several bands with a short last one, and rows longer than a band.
  for (const PixelFormat format : {rgb_8, rgba_8, rgb_16, rgba_16}) {
    for (const auto& [width, height] : {std::pair{1, 1}, {2, 2}, {171, 1}, {1, 300}, {333, 150}, {44000, 2}}) {
      const Image image = noise(width, height, format);
      EXPECT_TRUE(decode_png(encoded(image)) == image) << width << 'x' << height << 'x' << format.bytes();
    }
  }
}

TEST(Png, EveryRowFilterIsChosenAndUndone) {
  std::mt19937 random(2);
  const Image grain = noise(600, 1);
  const Image image = painted(600, 100, [&](int x, int y) -> unsigned {
    switch (y / 20) {
      case 0: return random() % 8 == 0 ? random() : 0;
      case 1: return x + 77 * y * y;
      case 2: return grain.pixels[x];
      case 3: return 128 + random() % 16;
      default: return x / 4 % 2 == 0 ? grain.pixels[x] : 91 * y + random() % 2;
    }
  });
  constexpr std::size_t row_size = 600 * 3;
  std::set<int> chosen;
  std::vector<std::uint8_t> filtered(1 + row_size);
  for (std::size_t y = 1; y < 100; ++y) {
    media::filter_row(&image.pixels[y * row_size], &image.pixels[(y - 1) * row_size], row_size, 3, filtered.data());
    chosen.insert(filtered[0]);
  }
  EXPECT_EQ(chosen, (std::set{0, 1, 2, 3, 4}));
  EXPECT_TRUE(decode_png(encoded(image)) == image);
  for (const PixelFormat format : {rgba_8, rgb_16, rgba_16}) {
    const Image wider{static_cast<int>(row_size / format.bytes()), 100, image.pixels, {}, format};
    EXPECT_TRUE(decode_png(encoded(wider)) == wider) << format.bytes();
  }
}

TEST(Png, KeepsFlatBandsAndThoseThatStartFlat) {
  // The compressor has a path of its own for a band that starts with a long run.
  const Image grain = noise(900, 1);
  for (const unsigned level : {0, 255}) {
    for (const int flat_rows : {3, 48, 50, 200}) {
      const Image image = painted(900, 200, [&](int x, int y) { return y < flat_rows ? level : grain.pixels[x] * y; });
      EXPECT_TRUE(decode_png(encoded(image)) == image) << level << ' ' << flat_rows;
    }
  }
}

TEST(Png, Compresses) {
  const Image ramp = painted(640, 480, [](int x, int y) { return x + y; });
  EXPECT_LT(encoded(ramp).size(), ramp.pixels.size() / 100);
}

TEST(Png, RecordsColourSpaceDensityAndText) {
  Image image = noise(2, 2);
  const PngFile plain = read_png(encoded(image));
  EXPECT_TRUE(plain.is_srgb);
  EXPECT_EQ(plain.pixels_per_metre, 0U);
  image.text = long_texts();
  const PngFile print = read_png(encoded(image, {.dpi = 300}));
  EXPECT_EQ(print.pixels_per_metre, 11811U);
  EXPECT_TRUE(print.text == image.text);
}

}  // namespace
}  // namespace flambeau::test
