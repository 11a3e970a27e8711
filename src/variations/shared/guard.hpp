#pragma once

// How the flavours keep a divisor from zero.

#include "variations/shared/plane.hpp"

namespace flambeau::variations {

/// What flam3 adds to a divisor. It is large enough to round off a pole.
inline constexpr double flam3_guard = 1e-10;

/// `a`, which must not be negative, made safe to divide by. A variation that calls this is `flavored()`.
inline Real guarded(const Call& v, Real a) { return v.flavor == Flavor::flam3 ? a + flam3_guard : not_zero(a); }

/// The unit vector towards the input point, or zero at the origin.
inline Vec2 direction(const Call& v) { return xy(v) / not_zero(v.r()); }

}  // namespace flambeau::variations
