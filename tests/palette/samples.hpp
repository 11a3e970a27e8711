#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include "flambeau/palette.hpp"
#include "support/messages.hpp"

namespace flambeau::test {

using Colors = std::vector<Color>;

inline Color bytes(int red, int green, int blue) { return {red / 255.0, green / 255.0, blue / 255.0}; }

/// No entry is like its neighbours.
inline Palette ragged(int count = 256) {
  Palette palette;
  for (int i = 0; i < count; ++i) palette.colors.push_back(bytes(i * 37 % 256, i * 101 % 251, i % 256));
  return palette;
}

/// In the channel that differs most.
inline double levels_between(const Color& a, const Color& b) {
  return std::round(255 * std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}));
}

inline double steepest_step(const Colors& colors) {
  double steepest = 0;
  for (std::size_t i = 1; i < colors.size(); ++i)
    steepest = std::max(steepest, levels_between(colors[i - 1], colors[i]));
  return steepest;
}

}  // namespace flambeau::test
