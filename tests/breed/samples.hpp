#pragma once

#include "flambeau/flame.hpp"

namespace flambeau::test {

/// With `linear`, a colourful Sierpinski triangle that fills half of the unit square, and most of its picture.
inline Flame gasket(const std::string& variation = "linear") {
  Layer layer{.palette = {{{1, 0.2, 0}, {0.1, 1, 0.2}, {0.1, 0.3, 1}}}};
  for (const auto& [x, y, color] : {std::array{0.0, 0.0, 0.0}, {0.5, 0.0, 0.5}, {0.0, 0.5, 1.0}}) {
    layer.xforms.push_back({.affine = {0.5, 0, 0, 0.5, x, y}, .variations = {{variation}}, .color = color});
  }
  return {.width = 100, .height = 100, .layers = {layer}, .camera = {0.5, 0.5, 92}, .tone = {.brightness = 1.5}};
}

}  // namespace flambeau::test
