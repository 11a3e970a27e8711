#pragma once

#include <string_view>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau::format {

/// As `load_palette`. The kind of file is told by its content. Throws a Fault where a line is to blame.
std::vector<Color> parse_palette(std::string_view bytes, std::string_view name);

}  // namespace flambeau::format
