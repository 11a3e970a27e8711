#include <functional>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "flambeau/image.hpp"
#include "image/png_filter.hpp"
#include "support/decode_png.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace flambeau::test {
namespace {

Image painted(int width, int height, const std::function<unsigned(int x, int y)>& brush) {
  Image image{width, height};
  for (int y = 0; y < height; ++y) {
    for (int i = 0; i < 3 * width; ++i) image.pixels.push_back(static_cast<std::uint8_t>(brush(i / 3, y)));
  }
  return image;
}

Image noise(int width, int height) {
  std::mt19937 random(1);
  return painted(width, height, [&](int, int) { return random(); });
}

std::string encoded(const Image& image, int threads = 0) {
  const Scratch folder;
  save(image, folder / "a.png", {.threads = threads});
  return folder.read("a.png");
}

TEST(Png, KeepsEveryPixelAtAnySize) {
  // One pixel, a row, a column, several bands with a short last one, and rows longer than a band.
  for (const auto& [width, height] : {std::pair{1, 1}, {2, 2}, {171, 1}, {1, 300}, {333, 400}, {50000, 3}}) {
    const Image image = noise(width, height);
    EXPECT_TRUE(decode_png(encoded(image)) == image) << width << 'x' << height;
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
  constexpr std::size_t row_size = 600 * image::pixel_bytes;
  std::set<int> chosen;
  std::vector<std::uint8_t> filtered(1 + row_size);
  for (std::size_t y = 1; y < 100; ++y) {
    image::filter_row(&image.pixels[y * row_size], &image.pixels[(y - 1) * row_size], row_size, filtered.data());
    chosen.insert(filtered[0]);
  }
  EXPECT_EQ(chosen, (std::set{0, 1, 2, 3, 4}));
  EXPECT_TRUE(decode_png(encoded(image)) == image);
}

TEST(Png, BytesDoNotDependOnThreads) {
  const Image image = noise(500, 400);
  const std::string alone = encoded(image, 1);
  for (const int threads : {0, 2, 3, 64}) EXPECT_TRUE(encoded(image, threads) == alone) << threads;
}

TEST(Png, Compresses) {
  const Image ramp = painted(640, 480, [](int x, int y) { return x + y; });
  EXPECT_LT(encoded(ramp).size(), ramp.pixels.size() / 100);
}

TEST(Save, RefusesAMisshapenImageAndKeepsTheOldFile) {
  const Scratch folder;
  folder.write("a.png", "old");
  const auto saving = [&](const Image& image) { return [&] { save(image, folder / "a.png"); }; };
  EXPECT_TRUE(refuses(saving({0, 4}), "cannot be 0x4"));
  EXPECT_TRUE(refuses(saving({2, -1}), "cannot be 2x-1"));
  EXPECT_TRUE(refuses(saving({2, 2, {1, 2, 3}}), "needs 12 bytes, not 3"));
  EXPECT_EQ(folder.read("a.png"), "old");
}

TEST(Save, TakesTheFormatFromTheName) {
  const Scratch folder;
  const Image image = noise(2, 2);
  EXPECT_TRUE(refuses([&] { save(image, folder / "a.bmp"); }, ".bmp files are not written"));
  EXPECT_TRUE(refuses([&] { check_savable(folder / "a"); }, "no extension"));
  save(image, folder / "A.PNG");
  EXPECT_EQ(folder.listing(), "A.PNG");
}

}  // namespace
}  // namespace flambeau::test
