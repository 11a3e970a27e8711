#pragma once

#include <span>
#include <string_view>

#include "flambeau/flame.hpp"

namespace flambeau {

/// A setting that a Sway can move, and the range that it is then held to.
struct Swayed {
  std::string_view name;
  double& (*value)(Flame&);
  double least, most;
};

std::span<const Swayed> swayed_settings();

}  // namespace flambeau
