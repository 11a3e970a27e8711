#pragma once

// Developing goes band by band, which bounds both its memory and the length of a launch.

#include <cstddef>
#include <vector>

#include "backend/gpu/arguments.hpp"
#include "develop/recipe.hpp"

namespace flambeau::gpu {

/// From the top, for a histogram with so many columns; none is larger than the first. A band has no more than
/// `most_sources` source cells, unless a single row of pixels needs more.
std::vector<Band> divide_picture(const develop::Recipe& recipe, int columns,
                                 std::size_t most_sources = ~std::size_t{0});

}  // namespace flambeau::gpu
