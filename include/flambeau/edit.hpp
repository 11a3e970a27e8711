#pragma once

// Edits that take more than changing a field.

#include <cstddef>

#include "flambeau/flame.hpp"

namespace flambeau {

/// Also takes it out of the others' xaos. `index` counts on into the finals; past those it is an Error.
void remove_xform(Layer& layer, std::size_t index);

}  // namespace flambeau
