#pragma once

#include <vector>

#include "format/attributes.hpp"
#include "format/reading.hpp"

namespace flambeau::format {

/// Takes the variations and their parameters from what is left of an xform's attributes, in the order they run.
std::vector<Variation> read_variations(Attributes& attributes, Reading& reading);

/// Those of a <motion>, which may give a parameter of one of `moved` without naming the variation.
std::vector<Variation> read_amounts(Attributes& attributes, const std::vector<Variation>& moved, Reading& reading);
/// Adds to an xform's `kept` those of weight 0 for which it has parameters, if a motion's `amounts` give them weight.
void keep_dormant(Attributes& attributes, const std::vector<Variation>& amounts, std::vector<Variation>& kept,
                  const Reading& reading);

}  // namespace flambeau::format
