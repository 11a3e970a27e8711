#pragma once

#include <optional>

#include "flambeau/flame.hpp"

namespace flambeau::breed {

/// The camera that `auto_frame` sets, or none if nothing is plotted or all of it is one point.
std::optional<Camera> framing(const Flame& flame);

}  // namespace flambeau::breed
