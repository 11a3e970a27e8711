#pragma once

// Random numbers and points with the distributions that several families use.

#include "variations/shared/plane.hpp"

namespace flambeau::variations {

/// The sum of four uniform draws, centred: nearly normal, and within (-2, 2).
inline Real random_bell() {
  Real sum = -2;
  for (int i = 0; i < 4; ++i) sum += random_unit();
  return sum;
}

/// A point on the circle of `radius`.
inline Vec2 random_on_circle(Real radius) { return polar(radius, tau * random_unit()); }

/// A whole number in [0, `count`). A fractional count makes the last one rarer.
inline Real random_below(Real count) { return floor(count * random_unit()); }

}  // namespace flambeau::variations
