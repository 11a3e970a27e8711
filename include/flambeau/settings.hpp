#pragma once

#include <string_view>

#include "flambeau/flame.hpp"

namespace flambeau {

/// Changes one setting, by its name in flame XML: `set(flame, "gamma", "3")`. docs/files.md lists them. An unknown name
/// or a value that no flame could have is an Error, and changes nothing. Limits on several settings together are left
/// to Flame::validate, so the order of calls does not matter.
void set(Flame& flame, std::string_view name, std::string_view value);

}  // namespace flambeau
