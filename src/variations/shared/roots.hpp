#pragma once

// The pieces of a random n-th root of the input point.

#include "variations/shared/random.hpp"

namespace flambeau::variations {

/// The weight times the input's radius to the power `dist / power`.
inline Real root_radius(const Call& v, Real power, Real dist) {
  // Cheaper than pow. The offset makes zero to the power zero one.
  return v.weight * exp((0.5 * dist / power) * log(v.r2() + select(dist == 0, 1, 0)));
}

/// The angle of the root on sheet `branch` of a point at `angle`.
inline Real root_angle(Real angle, Real branch, Real power) { return (tau * branch + angle) / power; }

/// A random sheet. Only flam3 visits the partial sheet of a fractional power. Where that leaves none, the others draw
/// from all the integers; so many would leave a float no digits for the angle, and a thousand look the same.
inline Real random_branch(const Call& v, Real power) {
  if (v.flavor == Flavor::flam3) return random_below(abs(power));
  return random_below(select(abs(power) < 1, 1024, floor(abs(power))));
}

}  // namespace flambeau::variations
