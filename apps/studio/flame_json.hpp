#pragma once

// Flames as the page has them; page/types.d.ts describes the same. Browsers store this form, so a member may be added
// but never renamed. One that is missing takes its default.

#include <nlohmann/json.hpp>

#include "flambeau/flame.hpp"

namespace flambeau::studio {

using Json = nlohmann::json;

/// One layer of one plain xform, without a palette.
Flame blank_flame();

/// The declared settings of a flame, a layer and an xform, from which the page makes its controls.
Json json_of_settings();
Json json_of(const Flame& flame);
Json json_of(const Track& track);
Json json_of(const std::vector<Color>& colors);
/// Each throws an Error that names a member of the wrong type. The flame may not be valid.
Flame flame_of(const Json& json);
Variation variation_of(const Json& json);

/// An object's member, which must be a whole number within the limits.
int whole_of(const Json& object, const char* name, int low, int high);

}  // namespace flambeau::studio
