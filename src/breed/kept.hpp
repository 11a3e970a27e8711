#pragma once

#include <string>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau::breed {

/// What a mutation leaves as it is.
struct Kept {
  Kept() = default;
  /// `parts` are as in BreedOptions. Throws an Error if the parent lacks one.
  Kept(const Flame& parent, const std::vector<std::string>& parts);

  /// It goes by the xform's values, so the answer outlasts the removal of others.
  bool holds(Xform xform) const;
  /// The places in `list` of those that may change.
  std::vector<std::size_t> free_in(const std::vector<Xform>& list) const;

  bool palette = false, camera = false;
  std::vector<Xform> xforms{};  ///< Without their xaos.
};

}  // namespace flambeau::breed
