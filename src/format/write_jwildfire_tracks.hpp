#pragma once

#include "flambeau/flame.hpp"

namespace flambeau::format::jwildfire {

/// Whether it is an envelope with keys at whole frames, and no more.
bool has_form_of_curve(const Track& track);
/// Whether JWildfire has a motion curve for each track of an adapted flame.
bool has_curves_for(const Flame& flame);
/// Whether JWildfire has a motion curve for each of its tracks, and they still suit the flame once it is adapted.
bool keeps_tracks(const Flame& flame);

/// With JWildfire's attributes for its tracks and its mixer's curves among its extras, in place of those. It is posed
/// if JWildfire cannot hold them.
Flame with_curves_as_extras(Flame flame, bool in_layers);

}  // namespace flambeau::format::jwildfire
