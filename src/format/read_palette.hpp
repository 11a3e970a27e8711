#pragma once

#include <vector>

#include "format/reading.hpp"

namespace flambeau::format {

/// The colours that the children of `parent` give, in any spelling, or none.
std::vector<Color> read_colors(const Element& parent, Reading& reading);

}  // namespace flambeau::format
