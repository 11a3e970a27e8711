#include <algorithm>
#include <cmath>
#include <set>

#include "flambeau/palette.hpp"
#include "flame/color.hpp"
#include "palette/entries.hpp"

namespace flambeau::palette {
namespace {

constexpr std::size_t most_fitted_stops = 12, most_stops = 1024;

/// The entry that is furthest from a plain blend of the `chosen` ones, unless none is worth a stop.
std::optional<std::size_t> worst_entry(const Colors& colors, const std::set<std::size_t>& chosen) {
  // Stops any closer would cover each other on a screen.
  const std::size_t apart = colors.size() / 26;
  double worst = 10.0 / 255;
  std::optional<std::size_t> found;
  for (auto left = chosen.begin(), right = std::next(left); right != chosen.end(); left = right++) {
    for (std::size_t i = *left + apart; i + apart <= *right; ++i) {
      const double share = static_cast<double>(i - *left) / static_cast<double>(*right - *left);
      const Color plain = mix(colors[*left], colors[*right], share);
      const double error = std::hypot(colors[i].r - plain.r, colors[i].g - plain.g, colors[i].b - plain.b);
      if (error <= worst) continue;
      worst = error;
      found = i;
    }
  }
  return found;
}

/// A blend of the two stops, with whatever the palette had between them beyond such a blend.
Color between_stops(const Colors& colors, const PaletteStop& left, const PaletteStop& right, double place) {
  const double share = (place - left.place) / (right.place - left.place);
  const Color now = mix(left.color, right.color, share);
  if (!left.origin || !right.origin || left.next_origin != right.origin) return now;
  const Color was = mix(color_at(colors, *left.origin), color_at(colors, *right.origin), share);
  const Color own = color_at(colors, std::lerp(*left.origin, *right.origin, share));
  return {own.r + (now.r - was.r), own.g + (now.g - was.g), own.b + (now.b - was.b), own.a + (now.a - was.a)};
}

std::vector<PaletteStop> in_order(std::span<const PaletteStop> given) {
  check_range("the number of stops", static_cast<double>(given.size()), 1, most_stops);
  for (const PaletteStop& stop : given) {
    check_range("a stop's place", stop.place, 0, 1);
    check_range("a stop's origin", stop.origin.value_or(0), 0, 1);
    check_colors({stop.color});
  }
  std::vector<PaletteStop> stops(given.begin(), given.end());
  std::ranges::stable_sort(stops, {}, &PaletteStop::place);
  return stops;
}

}  // namespace
}  // namespace flambeau::palette

namespace flambeau {

std::vector<PaletteStop> fit_stops(const Palette& palette) {
  const palette::Colors colors = palette::finely(palette);
  const std::size_t last = colors.size() - 1;
  std::set<std::size_t> chosen{0, last};
  while (chosen.size() < palette::most_fitted_stops) {
    const std::optional<std::size_t> entry = palette::worst_entry(colors, chosen);
    if (!entry) break;
    chosen.insert(*entry);
  }
  std::vector<PaletteStop> stops;
  for (const std::size_t entry : chosen) {
    const double place = static_cast<double>(entry) / static_cast<double>(last);
    if (!stops.empty()) stops.back().next_origin = place;
    stops.push_back({.place = place, .color = colors[entry], .origin = place});
  }
  return stops;
}

Palette with_stops(Palette palette, std::span<const PaletteStop> stops) {
  const palette::Colors colors = palette::finely(palette);
  const std::vector<PaletteStop> row = palette::in_order(stops);
  palette.colors.resize(colors.size());
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const double place = static_cast<double>(i) / static_cast<double>(colors.size() - 1);
    const auto right = std::ranges::upper_bound(row, place, {}, &PaletteStop::place);
    palette.colors[i] =
        palette::rounded(right == row.begin() ? row.front().color
                         : right == row.end() ? row.back().color
                                              : palette::between_stops(colors, right[-1], *right, place));
  }
  return palette;
}

}  // namespace flambeau
