#pragma once

#include "flambeau/flame.hpp"

namespace flambeau {

struct Hsv {
  double hue = 0;  ///< Turns from red, through green at 1/3.
  double saturation = 0, value = 0;
};

Hsv to_hsv(const Color& color);
/// Takes any hue.
Color to_color(const Hsv& hsv, double alpha = 1);
Color mix(const Color& from, const Color& to, double share);
void rotate_hue(std::vector<Color>& colors, double turns);

}  // namespace flambeau
