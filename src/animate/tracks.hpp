#pragma once

// A flame at its `frame`, and at the moments of its trail.

#include <vector>

#include "flambeau/edit.hpp"
#include "flambeau/flame.hpp"

namespace flambeau::animate {

using flambeau::posed;

/// The posed flame, and then one for each of its trail's steps, from the latest to the earliest and ever darker. They
/// have no `original`.
std::vector<Flame> moments_of(const Flame& flame);

/// Takes away the trail of a flame whose tracks are to be posed, or played.
void drop_trail(Flame& flame);

}  // namespace flambeau::animate
