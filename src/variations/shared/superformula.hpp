#pragma once

#include "variations/shared/plane.hpp"

namespace flambeau::variations {

/// The radius of Gielis's curve, where `turn` holds its cosine and sine terms and `exponent` is his -1 / n1.
inline Real superformula(Vec2 turn, Real exponent, Real n2, Real n3) {
  return pow(pow(abs(turn.x), n2) + pow(abs(turn.y), n3), exponent);
}

}  // namespace flambeau::variations
