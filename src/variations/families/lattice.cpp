// Maps that copy the plane to the nodes of a lattice.

#include <vector>

#include "variations/catalog.hpp"
#include "variations/shared/plane.hpp"

namespace flambeau::variations {
namespace {

/// The next stop on a tour that goes round the unit hexagon or round the triangle of every other corner, and tosses a
/// coin between them before each lap.
Vec2 next_hexagon_corner(Memory& memory) {
  constexpr double rise = std::numbers::sqrt3 / 2;
  // Stops 0 to 5 are the hexagon's and 6 to 8 the triangle's. A successor of 0 ends the lap.
  static const Table<Real> x({1, 0.5, -0.5, -1, -0.5, 0.5, 1, -0.5, -0.5});
  static const Table<Real> y({0, rise, rise, 0, -rise, -rise, 0, rise, -rise});
  static const Table<Real> successor({1, 2, 3, 4, 5, 0, 7, 8, 0});

  Var<Real>& due = memory.take();
  const Int stop = select_int(due.get() == 0 && random_bool(), 6, to_int(due.get()));
  due = successor[stop];
  return {x[stop], y[stop]};
}

Result hexaplay3d(Call& v, Real majp, Real scale, Real zlift) {
  const Vec2 shrunk = (0.5 * scale) * (xy(v) + Vec2{v.sum.x, v.sum.y});
  v.sum.x = v.sum.y = 0;
  const Vec2 placed = shrunk + v.weight * next_hexagon_corner(v.memory);
  const Real half_gap = 0.5 * max(abs(majp) - 1, 0);
  return {placed.x, placed.y, (0.5 * zlift) * v.z + select(random_bool(), half_gap, -half_gap)};
}

}  // namespace

void declare_lattice(Catalog& catalog) {
  catalog.add("hexaplay3D", "Shrinks the plane to the corners of a hexagon in turn, on one or two levels: a snowflake.",
              {real("majp", 1), real("scale", 0.25), real("zlift", 0.25)}, hexaplay3d);
}

}  // namespace flambeau::variations
