#pragma once

// A palette's colours as a row of entries.

#include <cstddef>
#include <string_view>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau::palette {

using Colors = std::vector<Color>;

inline constexpr std::size_t usual_entries = 256;

/// Throws an Error unless `low <= value <= high`.
void check_range(std::string_view name, double value, double low, double high);
/// Throws an Error if there are none or too many, or a channel is not from 0 to 1.
void check_colors(const Colors& colors);

int level_of(double channel);
/// To the nearest 8-bit levels that there are.
Color rounded(const Color& color);

/// Between the entries, from the first at 0 to the last at 1.
Color color_at(const Colors& colors, double place);
/// The same gradient in so many entries.
Colors resampled(const Palette& palette, std::size_t count);
/// The same in enough entries to be edited smoothly. It checks the colours.
Colors finely(const Palette& palette);

}  // namespace flambeau::palette
