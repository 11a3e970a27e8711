#pragma once

// Gives the xforms of several keys one list of variations.

#include <span>
#include <vector>

#include "animate/cues.hpp"

namespace flambeau::animate {

/// One key's xform.
struct Pose {
  Xform xform;
  bool is_stand_in = false;
  std::vector<Cues> cues{};
};

/// Afterwards all xforms list the same variations and parameters, by which their tracks go. What a key lacked has no
/// weight, and its neighbour's parameters or, if not `borrow`, flam3's defaults.
void align_variations(std::span<Pose> poses, bool borrow);

}  // namespace flambeau::animate
