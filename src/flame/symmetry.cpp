#include "flame/symmetry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "flambeau/error.hpp"
#include "flame/limits.hpp"

namespace flambeau {

void add_symmetry(Layer& layer, int kind) {
  const std::int64_t order = std::abs(std::int64_t{kind});
  if (static_cast<std::int64_t>(layer.xforms.size()) + order - (kind > 0 ? 1 : 0) > limits::xforms) {
    throw Error(fmt::format("symmetry of kind {} would make more than {} xforms", kind, limits::xforms));
  }
  // A colour speed of 0 gives each copy the colours of the original.
  const auto add = [&](const Affine& affine, double color) {
    layer.xforms.push_back(
        {.affine = affine, .variations = {Variation{}}, .color = color, .color_speed = 0, .animate = false});
  };
  if (kind < 0) add({.a = -1}, 1);
  const std::ptrdiff_t first_turn = std::ssize(layer.xforms);
  const auto turns = static_cast<double>(order);
  for (int step = 1; step < order; ++step) {
    const double angle = 2 * std::numbers::pi * step / turns;
    const double c = std::cos(angle), s = std::sin(angle);
    add({c, s, -s, c}, order > 2 ? (step - 1) / (turns - 2) : 0);
  }
  // Xaos and transitions go by position, and flam3 orders these by their determinants once rounded to six places.
  const auto rounded_determinant = [](const Xform& turn) {
    const double c = std::round(1e6 * turn.affine.a), s = std::round(1e6 * turn.affine.b);
    return c * c + s * s;
  };
  std::ranges::stable_sort(layer.xforms.begin() + first_turn, layer.xforms.end(), {}, rounded_determinant);
}

}  // namespace flambeau
