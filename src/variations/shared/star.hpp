#pragma once

// The outline of a star, for the blurs that fill one.

#include "variations/shared/random.hpp"

namespace flambeau::variations {

/// The default radius of the notches, near that of a pentagram.
inline constexpr double pentagram_notch = 0.4016228317;

/// Its `tips` lie on the unit circle, the first on the negative y axis, and the notches between them at `notch_radius`.
struct Star {
  Real tips, notch_radius;

  /// The point `share` of the way from a tip to a notch. Edges 2k and 2k + 1 start at tip k; the even one runs
  /// clockwise, unless `mirrored`.
  Vec2 on_edge(Real edge, Real share, bool mirrored = false) const {
    const Real half_turn = pi / not_zero(tips);
    const Vec2 notch = polar(notch_radius, half_turn);
    // A notch that would lie beyond its tip is folded back.
    const Real inwards = share * abs(1 - notch.x);
    const Real sideways = select(is_odd(to_int(edge)) ^ Bool(mirrored), notch.y, -notch.y) * share;
    return rotate({abs(1 - inwards), sideways}, (2 * half_turn) * trunc(0.5 * edge) - pi / 2);
  }

  /// An even draw from its area.
  Vec2 random_inside(bool mirrored = false) const {
    const Real along = (2 * tips) * random_unit();
    return sqrt(random_unit()) * on_edge(trunc(along), along - trunc(along), mirrored);
  }
};

}  // namespace flambeau::variations
