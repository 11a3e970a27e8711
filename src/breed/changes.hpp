#pragma once

// The ways to make a child. Each changes a copy of the first parent.

#include <span>

#include "breed/kept.hpp"
#include "breed/pool.hpp"
#include "flambeau/edit.hpp"

namespace flambeau::breed {

struct Breeding {
  const BreedOptions& options;
  const Pool& pool;
  Dice& dice;
  const Flame* mate = nullptr;  ///< The second parent of a cross.
  Kept kept{};
};

struct Method {
  const char* name;
  int odds;  ///< How often chance takes it.
  void (*apply)(Flame& child, const Breeding& breeding);
};

std::span<const Method> mutations();
std::span<const Method> crossings();

/// Removes the last final of one of the child's layers, and its motions with it.
inline void remove_last_final(Flame& child, Layer& layer) {
  remove_xform(child, &layer - child.layers.data(), layer.xforms.size() + layer.finals.size() - 1);
}

/// Removes any xform of that layer that is not kept, and says whether there was one.
bool remove_any_xform(Flame& child, Layer& layer, const Breeding& breeding);

/// How many xforms a layer may have.
int xform_limit(const BreedOptions& options);

}  // namespace flambeau::breed
