#include "format/colors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "flambeau/error.hpp"
#include "flame/color.hpp"
#include "flame/limits.hpp"
#include "format/text.hpp"

namespace flambeau::format {
namespace {

int hex_digit(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  if (c >= 'a' && c <= 'f') return c - 'a' + 10;
  return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

}  // namespace

Color from_bytes(double red, double green, double blue, double alpha) {
  const auto unit = [](double byte) { return std::clamp(byte / 255, 0.0, 1.0); };
  return {unit(red), unit(green), unit(blue), unit(alpha)};
}

std::vector<Color> hex_colors(std::string_view text, HexLayout layout, std::size_t count) {
  const std::size_t width = layout == HexLayout::rgb ? 6 : 8;
  const std::size_t written = text.size() - std::count_if(text.begin(), text.end(), is_space);
  if (std::max(count, written / width) > limits::palette_entries) {
    throw Error(fmt::format("the palette has more than {} colours", limits::palette_entries));
  }
  // flam3 pads a byte with a space instead of a zero, which leaves a word of odd length. So may a line wrapped by
  // hand, but then no digit is missing.
  const bool space_padded = count == 0 || written < count * width;
  std::vector<int> digits;
  for (const std::string_view word : split_words(text)) {
    if (space_padded && word.size() % 2 == 1) digits.push_back(0);
    for (const char c : word) {
      digits.push_back(hex_digit(c));
      if (digits.back() < 0) throw Error(fmt::format("the palette holds {}, which is not hex", in_quotes(word)));
    }
  }
  const std::size_t found = digits.size() / width;
  if (found < count) throw Error(fmt::format("the palette has {} of its {} colours", found, count));
  if (count == 0 && digits.size() % width != 0) throw Error("the palette ends in the middle of a colour");

  std::vector<Color> colors(count == 0 ? found : count);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const int* const first = &digits[i * width + (layout == HexLayout::padded_rgb ? 2 : 0)];
    const auto byte = [&](std::size_t n) { return first[2 * n] * 16 + first[2 * n + 1]; };
    colors[i] = from_bytes(byte(0), byte(1), byte(2), layout == HexLayout::rgba ? byte(3) : 255);
  }
  return colors;
}

int gradient_place(std::size_t entry, std::size_t count) {
  return static_cast<int>(
      std::lround(static_cast<double>(entry * (gradient_places - 1)) / static_cast<double>(count - 1)));
}

std::vector<Color> fill_between(const std::map<int, Color>& stops, int count) {
  std::vector<Color> colors(count);
  for (auto from = stops.begin(); from != stops.end(); ++from) {
    const auto to = std::next(from) == stops.end() ? stops.begin() : std::next(from);
    const int length = to->first - from->first + (to->first > from->first ? 0 : count);
    for (int step = 0; step < length; ++step) {
      colors[(from->first + step) % count] = mix(from->second, to->second, static_cast<double>(step) / length);
    }
  }
  return colors;
}

}  // namespace flambeau::format
