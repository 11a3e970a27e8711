#pragma once

#include "flambeau/flame.hpp"

namespace flambeau {

/// Appends the xforms that give |kind|-fold rotational symmetry, and a mirror if `kind` is negative. 0 and 1 add none.
void add_symmetry(Layer& layer, int kind);

}  // namespace flambeau
