#pragma once

// How the flavours keep a divisor from zero. A variation that calls any of these is `flavored()`.

#include "variations/shared/plane.hpp"

namespace flambeau::variations {

/// What flam3 adds to some divisors. It is large enough to round off a pole.
inline constexpr double flam3_guard = 1e-10;

/// `a`, which must not be negative, made safe to divide by.
inline Real guarded(const Call& v, Real a) { return v.flavor == Flavor::flam3 ? a + flam3_guard : not_zero(a); }

/// A divisor that flam3 leaves as it is: zero makes a bad point there, and the orbit restarts.
inline Real divisor(const Call& v, Real a) { return v.flavor == Flavor::flam3 ? a : not_zero(a); }

/// The weight times the complex quotient of `a` and `b`.
inline Vec2 weighted_quotient(const Call& v, Vec2 a, Vec2 b) {
  return (v.weight / divisor(v, norm(b))) * (a * conj(b));
}

/// `value`, which has a pole at the origin. Except in flam3, the origin itself stays where it is.
inline Vec2 pole_removed(const Call& v, Vec2 value) {
  return v.flavor == Flavor::flam3 ? value : select(v.r2() == 0, Vec2{}, value);
}

/// The unit vector towards the input point. At the origin it is zero, or in flam3 undefined.
inline Vec2 direction(const Call& v) { return xy(v) / divisor(v, v.r()); }

}  // namespace flambeau::variations
