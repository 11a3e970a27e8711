// Maps that treat the two sides of an axis or a curve differently.

#include "variations/catalog.hpp"
#include "variations/shared/plane.hpp"

namespace flambeau::variations {
namespace {

Result bent(Call& v, Real x, Real y) {
  return {select(v.x < 0, v.weight * x, v.weight) * v.x, select(v.y < 0, v.weight * y, v.weight) * v.y};
}

Result splits(Call& v, Real x, Real y) {
  const auto part = [&](Real a, Real gap) { return v.weight * a + select(a < 0, -v.weight * gap, v.weight * gap); };
  return {part(v.x, x), part(v.y, y), v.weight * v.z};
}

Result split(Call& v, Real x_size, Real y_size) {
  const auto side = [&](Real a, Real size) { return select(cos((pi * size) * a) < 0, -v.weight, v.weight); };
  return {side(v.y, y_size) * v.x, side(v.x, x_size) * v.y};
}

Result separation(Call& v, Real x, Real x_inside, Real y, Real y_inside) {
  const auto part = [&](Real a, Real gap, Real inside) {
    return select(a > 0, v.weight, -v.weight) * hypot(a, gap) - (v.weight * inside) * a;
  };
  return {part(v.x, x, x_inside), part(v.y, y, y_inside), v.weight * v.z};
}

Result oscilloscope(Call& v, Real gap, Real frequency, Real amplitude, Real damping) {
  const Real trace = amplitude * exp(-damping * abs(v.x)) * cos((tau * frequency) * v.x) + gap;
  return {v.weight * v.x, select(abs(v.y) <= trace, -v.weight, v.weight) * v.y};
}

}  // namespace

void declare_piecewise(Catalog& catalog) {
  catalog.add("bent", "Doubles a negative x and halves a negative y.", {}, [](Call& v) { return bent(v, 2, 0.5); });
  catalog.add("bent2", "Scales a negative x and a negative y.", {real("x", 1), real("y", 1)}, bent);
  catalog.add("splits", "Moves the four quadrants apart.", {real("x", 0), real("y", 0)}, splits);
  catalog.add("split", "Mirrors every other row and column.", {real("xsize", 0.5), real("ysize", 0.5)}, split);
  catalog.add("separation", "Opens a gap along each axis and squeezes the plane beside it.",
              {real("x", 1), real("xinside", 0), real("y", 1), real("yinside", 0)}, separation);
  catalog.add("oscilloscope", "Mirrors what lies between a damped wave and its reflection.",
              {real("separation", 1), real("frequency", pi), real("amplitude", 1), real("damping", 0)}, oscilloscope);
}

}  // namespace flambeau::variations
