#pragma once

#include "flambeau/flame.hpp"

namespace flambeau::interpolate {

/// Adds what its motions give at `phase`, and removes them. They must be aligned, as variation_lists.hpp makes them.
void apply_motions(Xform& xform, double phase);

}  // namespace flambeau::interpolate
