#include "contact_sheet.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace flambeau::cli {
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

}  // namespace

ContactSheet::ContactSheet(int count, Size cell)
    : cell_(cell), columns_(static_cast<int>(std::ceil(std::sqrt(count)))) {
  const int rows = (count + columns_ - 1) / columns_;
  image_.width = columns_ * (cell.width + gap) + gap;
  image_.height = rows * (cell.height + caption + gap) + gap;
  image_.pixels.assign(image_.format.bytes() * image_.width * image_.height, paper);
}

Size ContactSheet::fit(Size shape) const {
  const double scale =
      std::min(static_cast<double>(cell_.width) / shape.width, static_cast<double>(cell_.height) / shape.height);
  const auto scaled = [&](int side) { return std::max(static_cast<int>(std::lround(side * scale)), 1); };
  return {scaled(shape.width), scaled(shape.height)};
}

void ContactSheet::place(int number, const Image& picture) {
  const int left = gap + number % columns_ * (cell_.width + gap);
  const int top = gap + number / columns_ * (cell_.height + caption + gap);
  const std::size_t row_bytes = picture.format.bytes() * picture.width;
  for (int y = 0; y < picture.height; ++y) {
    std::copy_n(&picture.pixels[y * row_bytes], row_bytes,
                pixel(left + (cell_.width - picture.width) / 2, top + (cell_.height - picture.height) / 2 + y));
  }
  write_number(number, left, top + cell_.height + gap / 2);
}

void ContactSheet::write_number(int number, int left, int top) {
  for (const char digit : std::to_string(number)) {
    for (int y = 0; y < digit_rows * dot; ++y) {
      for (int x = 0; x < digit_columns * dot && left + x < image_.width; ++x) {
        const bool inked = (glyphs[digit - '0'][y / dot] >> (digit_columns - 1 - x / dot) & 1) != 0;
        if (inked) std::fill_n(pixel(left + x, top + y), image_.format.bytes(), ink);
      }
    }
    left += (digit_columns + 1) * dot;
  }
}

std::uint8_t* ContactSheet::pixel(int x, int y) {
  return &image_.pixels[image_.format.bytes() * (static_cast<std::size_t>(y) * image_.width + x)];
}

}  // namespace flambeau::cli
