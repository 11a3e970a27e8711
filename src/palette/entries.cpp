#include "palette/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "flambeau/error.hpp"
#include "flame/color.hpp"
#include "flame/limits.hpp"

namespace flambeau::palette {
namespace {

Color between_entries(const Colors& colors, double index) {
  index = std::clamp(index, 0.0, static_cast<double>(colors.size() - 1));
  const double below = std::floor(index);
  return mix(colors[static_cast<std::size_t>(below)], colors[static_cast<std::size_t>(std::ceil(index))],
             index - below);
}

}  // namespace

void check_range(std::string_view name, double value, double low, double high) {
  if (value >= low && value <= high) return;
  throw Error(fmt::format("{} is {}; it must be from {} to {}", name, value, low, high));
}

void check_colors(const Colors& colors) {
  check_range("the number of colours", static_cast<double>(colors.size()), 1, limits::palette_entries);
  for (const Color& color : colors) {
    for (const double channel : {color.r, color.g, color.b, color.a}) check_range("a colour's channel", channel, 0, 1);
  }
}

int level_of(double channel) { return static_cast<int>(std::lround(255 * std::clamp(channel, 0.0, 1.0))); }

Color rounded(const Color& color) {
  return {level_of(color.r) / 255.0, level_of(color.g) / 255.0, level_of(color.b) / 255.0, level_of(color.a) / 255.0};
}

Color color_at(const Colors& colors, double place) {
  return between_entries(colors, place * static_cast<double>(colors.size() - 1));
}

Colors resampled(const Palette& palette, std::size_t count) {
  const auto steps = [&](std::size_t entries) {
    return static_cast<double>(entries - (palette.span == Palette::Span::entries ? 0 : 1));
  };
  const double stretch = steps(palette.colors.size()) / steps(count);
  Colors colors(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto index = static_cast<double>(i);
    const bool blends = palette.mode == Palette::Mode::linear;
    colors[i] =
        rounded(between_entries(palette.colors, blends ? index * stretch : std::floor((index + 0.5) * stretch)));
  }
  return colors;
}

Colors finely(const Palette& palette) {
  check_colors(palette.colors);
  return palette.colors.size() < usual_entries ? resampled(palette, usual_entries) : palette.colors;
}

}  // namespace flambeau::palette
