#pragma once

#include <string>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau {

/// The variations that `ReadOptions::ignore_unknown` left out of one of the flame's xforms, each once. They and their
/// parameters are among its `extras`, and so are written out again.
std::vector<std::string> unknown_variations(const Flame& flame, const Xform& xform);

}  // namespace flambeau
