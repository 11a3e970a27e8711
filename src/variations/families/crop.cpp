// Maps that confine the point to a region.

#include "variations/catalog.hpp"

namespace flambeau::variations {
namespace {

/// `a` held between two ends given in either order.
Real between(Real a, Real end, Real other_end) { return clamp(a, min(end, other_end), max(end, other_end)); }

/// Moves a coordinate that was `held` at an end back inside, by a random part of `scatter` half-widths.
Real scatter_inwards(Real a, Real held, Real width, Real scatter) {
  Var<Real> result(held);
  when(scatter != 0, [&] { result = held + sign(held - a) * ((0.5 * scatter * abs(width)) * random_unit()); });
  return result.get();
}

Result crop(Call& v, Real left, Real top, Real right, Real bottom, Real scatter_area, Real zero) {
  Real x = between(v.x, left, right);
  Real y = between(v.y, top, bottom);
  Real weight = v.weight;
  if (fixed(zero != 0)) {
    weight = select(x == v.x && y == v.y, weight, 0);
  } else {
    x = scatter_inwards(v.x, x, right - left, scatter_area);
    y = scatter_inwards(v.y, y, bottom - top, scatter_area);
  }
  return {weight * x, weight * y, v.weight * v.z};
}

}  // namespace

void declare_crop(Catalog& catalog) {
  catalog.add("crop", "Keeps a rectangle; points outside go to its border, scatter inwards or fall to the origin.",
              {real("left", -1), real("top", -1), real("right", 1), real("bottom", 1), real("scatter_area", 0),
               integer("zero", 0, 0, 1)},
              crop);
}

}  // namespace flambeau::variations
