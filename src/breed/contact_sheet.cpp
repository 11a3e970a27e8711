#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "flambeau/batch.hpp"
#include "flambeau/error.hpp"

namespace flambeau {
namespace sheet {
namespace {

constexpr int gap = 6, dot = 2, digit_columns = 5, digit_rows = 7, caption = digit_rows * dot + gap;
constexpr std::uint8_t paper = 32, ink = 220;

/// Each row's dots as bits, the leftmost highest.
constexpr std::array<std::array<std::uint8_t, digit_rows>, 10> glyphs{{{14, 17, 17, 17, 17, 17, 14},
                                                                       {4, 12, 4, 4, 4, 4, 14},
                                                                       {14, 17, 1, 2, 4, 8, 31},
                                                                       {30, 1, 1, 14, 1, 1, 30},
                                                                       {2, 6, 10, 18, 31, 2, 2},
                                                                       {31, 16, 30, 1, 1, 17, 14},
                                                                       {14, 16, 16, 30, 17, 17, 14},
                                                                       {31, 1, 2, 2, 4, 4, 4},
                                                                       {14, 17, 17, 14, 17, 17, 14},
                                                                       {14, 17, 17, 15, 1, 1, 14}}};

std::uint8_t* pixel(Image& image, int x, int y) {
  return &image.pixels[image.format.bytes() * (static_cast<std::size_t>(y) * image.width + x)];
}

void write_number(Image& image, int number, int left, int top) {
  for (const char digit : std::to_string(number)) {
    for (int y = 0; y < digit_rows * dot; ++y) {
      for (int x = 0; x < digit_columns * dot && left + x < image.width; ++x) {
        const bool inked = (glyphs[digit - '0'][y / dot] >> (digit_columns - 1 - x / dot) & 1) != 0;
        if (inked) std::fill_n(pixel(image, left + x, top + y), image.format.bytes(), ink);
      }
    }
    left += (digit_columns + 1) * dot;
  }
}

void paste(Image& image, const Image& picture, int left, int top) {
  const std::size_t row_bytes = picture.format.bytes() * picture.width;
  for (int y = 0; y < picture.height; ++y) {
    std::copy_n(&picture.pixels[y * row_bytes], row_bytes, pixel(image, left, top + y));
  }
}

/// As large as fits a cell.
Flame thumbnail_of(Flame flame, const SheetOptions& cell) {
  flame.validate();
  const double scale = std::min(1.0 * cell.width / flame.width, 1.0 * cell.height / flame.height);
  const auto scaled = [&](int side) { return std::max(static_cast<int>(std::lround(side * scale)), 1); };
  flame.estimator.radius *= std::min(1.0 * scaled(flame.width) / flame.width, 1.0);
  flame.estimator.minimum = std::min(flame.estimator.minimum, flame.estimator.radius);
  flame.resize(scaled(flame.width), scaled(flame.height));
  flame.camera.scale *= std::exp2(std::exchange(flame.camera.zoom, 0));
  flame.quality = cell.quality;
  return flame;
}

}  // namespace
}  // namespace sheet

void SheetOptions::check(std::size_t flames) const {
  constexpr double most_pixels = 1e9;
  if (flames == 0) throw Error("there is no flame for the sheet");
  if (width < 1 || height < 1) throw Error(fmt::format("a thumbnail cannot be {}x{}", width, height));
  if ((width + 30.0) * (height + 30.0) * static_cast<double>(flames) > most_pixels) {
    throw Error("the sheet would have over a billion pixels; take fewer flames or smaller thumbnails");
  }
}

Image contact_sheet(Renderer& renderer, std::span<const Flame> flames, const SheetOptions& options) {
  using sheet::gap;
  options.check(flames.size());
  const auto count = static_cast<int>(flames.size()), columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const int across = options.width + gap, down = options.height + sheet::caption + gap;
  Image image{.width = columns * across + gap,
              .height = (count + columns - 1) / columns * down + gap,
              .text = {{sheet_key, fmt::format("{} flames", count)}}};
  image.pixels.assign(image.format.bytes() * image.width * image.height, sheet::paper);
  for (int number = 0; number < count; ++number) {
    const auto progress = [&](double share) {
      if (options.progress) options.progress((number + share) / count);
    };
    const Image picture = renderer.render(sheet::thumbnail_of(flames[number], options), {.progress = progress}).image;
    const int left = gap + number % columns * across, top = gap + number / columns * down;
    sheet::paste(image, picture, left + (options.width - picture.width) / 2,
                 top + (options.height - picture.height) / 2);
    sheet::write_number(image, number, left, top + options.height + gap / 2);
  }
  return image;
}

}  // namespace flambeau
