#pragma once

#include <vector>

#include "format/numbered_palettes.hpp"
#include "format/xml.hpp"

namespace flambeau::format {

/// The colours that the children of `parent` give, in any spelling, or none.
std::vector<Color> read_colors(const Element& parent, NumberedPalettes& numbered);

/// A <palette> or a <colors>.
std::vector<Color> read_palette_element(const Element& element, NumberedPalettes& numbered);

}  // namespace flambeau::format
