#include "backend/gpu/bands.hpp"

#include <algorithm>

namespace flambeau::gpu {
namespace {

/// Fewer cells where each may have to visit very many others.
int band_pixel_rows(const develop::Recipe& recipe, int columns, double most_sources) {
  constexpr double most_cells = 8e6, most_visits = 1e10, most_rows = 32768;
  const double side = 2.0 * recipe.reach + 1, margins = side + static_cast<double>(recipe.taps.size());
  const double rows = std::min(
      {std::min(most_cells, most_visits / (side * side)) / columns, most_sources / columns - margins, most_rows});
  return std::clamp(static_cast<int>(rows / recipe.supersample), 1, recipe.height);
}

}  // namespace

std::vector<Band> divide_picture(const develop::Recipe& recipe, int columns, std::size_t most_sources) {
  const int band_rows = band_pixel_rows(recipe, columns, static_cast<double>(most_sources));
  std::vector<Band> bands;
  for (int y = 0; y < recipe.height; y += band_rows) {
    Band& band = bands.emplace_back();
    band.width = recipe.width;
    band.supersample = recipe.supersample;
    band.reach = recipe.reach;
    band.tap_count = static_cast<int>(recipe.taps.size());
    band.first_tap = recipe.first_column;
    band.falloff = develop::Spread::falloff;
    band.pixel_rows = std::min(band_rows, recipe.height - y);
    band.first_row = recipe.first_row + y * recipe.supersample;
    band.rows = (band.pixel_rows - 1) * recipe.supersample + band.tap_count;
    band.first_source = band.first_row - recipe.reach;
    band.source_rows = band.rows + 2 * recipe.reach;
  }
  return bands;
}

}  // namespace flambeau::gpu
