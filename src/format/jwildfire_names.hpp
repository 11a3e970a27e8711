#pragma once

// What JWildfire 9 has of our variations, and what it calls them.

#include <optional>
#include <string>
#include <string_view>

#include "flambeau/flame.hpp"

namespace flambeau::format::jwildfire {

/// Nothing if it lacks the variation, or lacks it in that stage.
std::optional<std::string> name_of(const Variation& variation);
/// What follows the variation's name and an underscore. Nothing if it has no such parameter.
std::optional<std::string> name_of(const Variation& variation, const std::string& parameter);

/// It runs every variation that a file lists. This says whether one still moves, colours or hides a point at weight 0.
bool acts_without_weight(std::string_view lower_name);

}  // namespace flambeau::format::jwildfire
