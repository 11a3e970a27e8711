#pragma once

// What the spellings of a palette have in common.

#include <map>
#include <string_view>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau::format {

enum class HexLayout : std::uint8_t { rgb, rgba, padded_rgb };

/// Reads `count` colours, or all there are if it is 0. Throws an Error if there are too few or `text` is not hex.
std::vector<Color> hex_colors(std::string_view text, HexLayout layout, std::size_t count = 0);

/// From channels that run to 255, which are clamped.
Color from_bytes(double red, double green, double blue, double alpha = 255);

/// Whether a factor on colours moves them by no more than about one level in 255.
inline bool is_slight_gain(double gain) { return gain >= 0.995 && gain <= 1.005; }

/// Ultra Fractal's gradients are rings of so many places.
inline constexpr int gradient_places = 400;
/// Where an entry goes when a palette of `count` is spread evenly over them.
int gradient_place(std::size_t entry, std::size_t count);

/// `count` colours that pass through `stops`, in a ring. There must be a stop, and each must be below `count`.
std::vector<Color> fill_between(const std::map<int, Color>& stops, int count);

}  // namespace flambeau::format
