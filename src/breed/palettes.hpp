#pragma once

#include "breed/dice.hpp"
#include "flambeau/flame.hpp"

namespace flambeau::breed {

/// A variant of any built-in palette.
std::vector<Color> random_palette(Dice& dice);

/// Gives the xforms colours and colour speeds with which the picture takes in most of a palette.
void spread_colors(std::vector<Xform>& xforms, Dice& dice);

}  // namespace flambeau::breed
