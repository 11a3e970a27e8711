#pragma once

// The constructions that artists use, each with the freedom that leaves it recognisable.

#include <span>

#include "breed/pool.hpp"

namespace flambeau::breed {

struct Family {
  const char* name;
  /// Xforms and finals, without colours. It may use variations that the pool does not allow.
  Layer (*build)(const Pool& pool, Dice& dice);
  double symmetric = 0;  ///< The chance that symmetry is added, if that is left to chance.
};

std::span<const Family> families();
/// Uses nothing but the pool, and any of its xforms may be dropped.
const Family& free_family();

}  // namespace flambeau::breed
