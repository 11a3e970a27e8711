#pragma once

#include <algorithm>
#include <span>

#include "flambeau/flame.hpp"

namespace flambeau {

inline bool has_stage(std::span<const Variation> variations, Stage stage) {
  return std::ranges::count(variations, stage, &Variation::stage) > 0;
}

/// With pre variations and no regular one, a point passes through. With neither it falls to the origin.
inline bool passes_through(std::span<const Variation> variations) {
  return has_stage(variations, Stage::pre) && !has_stage(variations, Stage::regular);
}

/// Spells that out, so that it holds beside a regular variation without weight too.
inline void keep_passing_through(Xform& xform) {
  if (passes_through(xform.variations)) xform.variations.push_back({.flavor = xform.variations.front().flavor});
}

}  // namespace flambeau
