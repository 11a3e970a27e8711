#pragma once

// Edits that take more than changing a field.

#include <cstddef>

#include "flambeau/flame.hpp"

namespace flambeau {

/// Also takes it out of the others' xaos. `index` counts on into the finals; past those it is an Error.
void remove_xform(Layer& layer, std::size_t index);
/// The same in one of the flame's layers. Its tracks go with it, and those of later xforms stay with theirs.
void remove_xform(Flame& flame, std::size_t layer, std::size_t index);

/// Removes the tracks of variations, xforms, layers, lamps and materials that the flame no longer has.
void drop_stray_tracks(Flame& flame);

/// The flame as it is at its `frame`. Only the tracks that follow the turns of a loop stay, since they leave a still
/// alone. Throws an Error for a track that has nothing to move.
Flame posed(Flame flame);

}  // namespace flambeau
