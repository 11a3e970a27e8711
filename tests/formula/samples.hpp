#pragma once

#include <string>
#include <vector>

#include "flambeau/formula.hpp"
#include "support/messages.hpp"
#include "variations/harness.hpp"

namespace flambeau::test {

inline const std::string swirl_text = R"(r2 = x*x + y*y
s = sin(r2); c = cos(r2)
return x*s - y*c, x*c + y*s, z
)";

inline const std::string ripple_text = R"(# Waves across x.
param height = 0.25 in [0, 1]
param integer count = 3 in [1, inf]
return x + height * sin(count * y), y
)";

inline Variation custom(const std::string& name, const std::string& text, double weight = 1) {
  return {.name = name, .weight = weight, .formula = text};
}

/// A gasket whose last xform has these variations.
inline Flame gasket_with(const std::vector<Variation>& variations) {
  const auto corner = [](double x, double y, double color, const std::vector<Variation>& list) {
    return Xform{.affine = {0.5, 0, 0, 0.5, x, y}, .variations = list, .color = color};
  };
  const Layer layer{
      .xforms = {corner(-0.5, -0.5, 0, {{}}), corner(0.5, -0.5, 0.5, {{}}), corner(0, 0.5, 1, variations)},
      .palette = {{{1, 0, 0}, {0, 0, 1}}}};
  return {.width = 32, .height = 24, .quality = 20, .layers = {layer}, .camera = {.scale = 10}};
}

/// What becomes of x, y, z and colour.
inline std::array<double, 4> image_of(const std::array<double, 4>& point, const std::vector<Variation>& list) {
  const auto out = variations::Harness(Xform{.variations = list, .color_speed = 0}).run(variations::copies(point, 1));
  return {out[0][0], out[1][0], out[2][0], out[3][0]};
}

}  // namespace flambeau::test
