#pragma once

// Which variations can be blended with each other, and with nothing.

#include "flambeau/flame.hpp"

namespace flambeau::interpolate {

bool same_formula(const Variation& a, const Variation& b);

/// Whether each can fade out the variations that the other lacks. A weight of 0 does not switch every variation off:
/// most pre and post forms would move the point to the origin, and some others colour, cut or flatten all the same.
bool can_fade(const Xform& one, const Xform& other, bool depth_shows);

/// For a variation that can fade and has no weight: replaces the parameters with which it would still act.
void silence(Variation& variation);

}  // namespace flambeau::interpolate
