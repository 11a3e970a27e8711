#pragma once

// Pieces of maps that treat x and y separately.

#include "variations/shared/plane.hpp"

namespace flambeau::variations {

/// `a` with its x multiplied by that of `factors`, and its y likewise.
inline Vec2 stretched(Vec2 a, Vec2 factors) { return {a.x * factors.x, a.y * factors.y}; }

/// The size of `a` to the power `exponent`, with the sign of `a`. Zero counts as positive.
inline Real odd_power(Real a, Real exponent) { return select(a < 0, -1, 1) * pow(abs(a), exponent); }

}  // namespace flambeau::variations
