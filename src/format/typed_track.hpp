#pragma once

#include <optional>
#include <string_view>

#include "flambeau/flame.hpp"

namespace flambeau {

/// Takes `.turn` or `.scale` off the path of an affine or a palette, and gives that action.
std::optional<Track::Action> take_affine_action(std::string_view& target);

}  // namespace flambeau
