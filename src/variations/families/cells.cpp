// Patterns that divide the plane into cells and treat each in its own way.

#include "variations/catalog.hpp"
#include "variations/shared/noise.hpp"
#include "variations/shared/voronoi.hpp"

namespace flambeau::variations {
namespace {

constexpr double soft_disc_radius = 1.125;

/// A random distance from the middle of a disc with a soft rim, at most `soft_disc_radius`.
Real soft_disc_distance() {
  Real distance = -0.125;
  for (const double width : {0.5, 0.5, 0.25}) distance += width * random_unit();
  return distance;
}

/// A lattice point, pushed aside by two distant slices of the noise.
Vec2 jittered_site(Cell cell, Real distort, Real slice) {
  const Vec2 home{to_real(cell.x), to_real(cell.y)};
  const Point at{2.5 * home.x, 2.5 * home.y, 2.5 * slice};
  return home + distort * Vec2{simplex_noise(at), simplex_noise({at.y + 30.2, at.x - 12.1, at.z + 19.8})};
}

Result crackle(Call& v, Real cellsize, Real power, Real distort, Real scale, Real z) {
  // Lengths are in lattice steps until the last line.
  const Real step = not_zero(0.5 * abs(cellsize));
  const Real distance = soft_disc_distance() / step;
  const Vec2 p = polar(distance, tau * random_unit());
  const VoronoiPlace place =
      voronoi_place_within(soft_disc_radius / step, p, [&](Cell cell) { return jittered_site(cell, distort, z); });

  // The point slides along the ray from its site until its share of the way out is scale * share^power.
  const Real stretch = select(place.share < 0, -scale, scale) * pow(abs(not_zero(place.share)), power - 1);
  return (v.weight * step) * (place.site + stretch * (p - place.site));
}

/// Whether `p` is on a disc. Each square of side 2 * `half_side` has one with chance `density`, of a size all its own.
Bool on_scattered_disc(Vec2 p, Real half_side, Real density, Int seed) {
  const Vec2 in_squares = p / (2 * half_side);
  const Cell cell{floor_to_int(in_squares.x), floor_to_int(in_squares.y)};
  const Vec2 from_middle{fract(in_squares.x) - 0.5, fract(in_squares.y) - 0.5};
  const Real radius = 0.15 + 0.35 * hash_noise(cell.x + 10, cell.y + 3);
  return half_side > 0 && hash_noise(cell.x + seed, cell.y) <= density && norm(from_middle) <= square(radius);
}

Result circle_rand(Call& v, Real half_side, Real density, Real half_width, Real half_height, Real seed) {
  constexpr int tries = 11;  // The last is kept even if it misses, which leaves a haze between the discs.
  Var<Real> x;
  Var<Real> y;
  repeat(tries, [&] {
    x = half_width * random_signed();
    y = half_height * random_signed();
    return !on_scattered_disc({x.get(), y.get()}, half_side, density, to_int(seed));
  });
  return v.weight * Vec2{x.get(), y.get()};
}

}  // namespace

void declare_cells(Catalog& catalog) {
  catalog.add("crackle", "Fills a soft disc with Voronoi cells, like cracked mud.",
              {real("cellsize", 1, 0.0001), real("power", 0.2), real("distort", 0), real("scale", 1), real("z", 0)},
              crackle);

  catalog
      .add("CircleRand", "Fills a rectangle with discs of random sizes on a square grid.",
           {nonzero("Sc", 1), real("Dens", 0.5), real("X", 10), real("Y", 10), integer("Seed", 0)}, circle_rand)
      .additive();
}

}  // namespace flambeau::variations
