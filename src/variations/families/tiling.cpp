// Maps that cut the plane into rectangles or strips and rearrange them.

#include "variations/catalog.hpp"
#include "variations/shared/plane.hpp"

namespace flambeau::variations {
namespace {

Result rectangles(Call& v, Real width, Real height) {
  const auto mirror = [&](Real a, Real size) {
    return v.weight * select(size == 0, a, (2 * size) * floor(a / size) + (size - a));
  };
  return {mirror(v.x, width), mirror(v.y, height), v.weight * v.z};
}

Result modulus(Call& v, Real x, Real y) {
  const auto wrap = [&](Real a, Real limit) {
    const Real periods = trunc((a + select(a > limit, limit, -limit)) / (2 * limit));
    return v.weight * select(abs(a) > limit, a - (2 * limit) * periods, a);
  };
  return {wrap(v.x, x), wrap(v.y, y)};
}

Result cell(Call& v, Real size) {
  // Cells 0, -1, 1, -2, ... move to places 0, 1, 2, 3, ...
  const auto interleave = [&](Real a) {
    const Real index = floor(a / size);
    return a + size * select(index < 0, -3 * index - 1, index);
  };
  return {v.weight * interleave(v.x), -v.weight * interleave(v.y)};
}

Result stripes(Call& v, Real space, Real warp) {
  const Real offset = v.x - (v.flavor == Flavor::flam3 ? floor(v.x + 0.5) : round(v.x));
  return v.weight * Vec2{v.x - space * offset, v.y + warp * square(offset)};
}

Result boarders(Call& v) {
  const Vec2 offset = xy(v) - Vec2{floor(v.x + 0.5), floor(v.y + 0.5)};
  const Real to_frame = 0.25 / max(abs(offset.x), abs(offset.y));
  return v.weight * (xy(v) + (select(random_unit() < 0.75, to_frame, 0) - 0.5) * offset);
}

}  // namespace

void declare_tiling(Catalog& catalog) {
  catalog.add("rectangles", "Turns each rectangle of a grid half way round.", {real("x", 1), real("y", 1)}, rectangles);
  catalog.add("modulus", "Wraps the plane into one rectangle.", {real("x", 1), real("y", 1)}, modulus);
  catalog.add("cell", "Interleaves the square cells of all four quadrants in one.", {real("size", 1)}, cell);
  catalog.add("stripes", "Narrows and bows each upright strip.", {real("space", 0.5, 0.5, 5), real("warp", 0)}, stripes)
      .flavored();
  catalog.add("boarders", "Shrinks each unit square, or pushes it out into a frame around itself.", {}, boarders);
}

}  // namespace flambeau::variations
