#pragma once

// Maps of the disc about the origin whose radius is the weight.

#include "variations/shared/plane.hpp"

namespace flambeau::variations {

/// `p` moved `distance` further from the origin.
inline Vec2 pushed_out(Vec2 p, Real distance) { return (1 + distance / not_zero(length(p))) * p; }

/// Turns the disc by `spin`, and by `twist` more for each unit in from its rim. The rest moves `space` away.
inline Vec2 spun_disc(const Call& v, Vec2 p, Real spin, Real space, Real twist) {
  const Real distance = length(p);
  return select(distance < v.weight, rotate(p, (spin + twist * v.weight) - twist * distance), pushed_out(p, space));
}

/// The weight times the factor that turns inside out all that lies within the weight, at the squared distance `r2`.
inline Real loonie_factor(const Call& v, Real r2) {
  const Real rim = square(v.weight);
  return v.weight * select(r2 < rim, sqrt(rim / r2 - 1), 1);
}

}  // namespace flambeau::variations
