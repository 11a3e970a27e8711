#pragma once

#include "flambeau/flame.hpp"

namespace flambeau::format {

/// Gives each variation all its parameters, and `flavor` if that has the same formula, and drops xaos that changes
/// nothing. The picture stays the same.
void regularise(Flame& flame, Flavor flavor);

/// Whether depth cannot affect the picture, so that `flatten` does nothing.
bool is_flat(const Flame& flame);
void erase_flatten(Flame& flame);

/// Whether two valid flames are equal but for rounding and for what neither a picture nor an animation shows.
bool are_alike(Flame a, Flame b);

}  // namespace flambeau::format
