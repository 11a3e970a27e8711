#pragma once

#include "flambeau/flame.hpp"

namespace flambeau::animate {

/// How far a loop or a transition has come.
struct Phase {
  double cycles = 0;  ///< The time of motions.
  double turns = 0;   ///< Of the xforms that turn; negative is clockwise.
  double lead = 0;    ///< Further turns of the first key, whose loop has ended part-way round.
};

/// Adds `share` of what the sways give after so many cycles.
void apply_sways(const std::vector<Sway>& sways, double cycles, double share, Flame& flame);

/// Adds what its motions give at `phase`, and removes them. They must be aligned, as variation_lists.hpp makes them.
void apply_motions(Xform& xform, double phase);

}  // namespace flambeau::animate
