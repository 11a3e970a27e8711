#pragma once

#include <vector>

#include "format/attributes.hpp"
#include "format/reading.hpp"

namespace flambeau::format {

/// Takes the variations and their parameters from what is left of an xform's attributes, in the order they run.
std::vector<Variation> read_variations(Attributes& attributes, Reading& reading);

}  // namespace flambeau::format
