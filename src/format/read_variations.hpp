#pragma once

#include <vector>

#include "format/attributes.hpp"
#include "format/reading.hpp"

namespace flambeau::format {

/// Takes the variations and their parameters from what is left of an xform's attributes, in the order they run.
void read_variations(Attributes& attributes, Reading& reading, Xform& xform);

/// Those of a <motion>, which may give a parameter of one of the xform's without naming the variation.
std::vector<Variation> read_amounts(Attributes& attributes, const Xform& moved, Reading& reading);
/// Gives the xform with these `attributes` each variation that a motion's `amounts` give weight, at a weight of 0.
void add_moved(Attributes& attributes, const std::vector<Variation>& amounts, Xform& xform, const Reading& reading);
/// Drops each dormant variation whose name one that runs has taken.
void forget_superseded(Xform& xform);

}  // namespace flambeau::format
