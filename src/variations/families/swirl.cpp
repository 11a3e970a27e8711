// Maps that mix the angle with the radius.

#include "variations/catalog.hpp"
#include "variations/shared/complex.hpp"
#include "variations/shared/guard.hpp"

namespace flambeau::variations {
namespace {

/// sin(bearing + radius) and cos(bearing - radius), times the length of `towards`, which points at the input.
Vec2 crossed_spirals(const Call& v, Vec2 towards) {
  const Vec2 turn = polar(1, v.r());
  return {dot(towards, turn), dot(swapped(towards), turn)};
}

Result ex(Call& v) {
  const Vec2 arms = crossed_spirals(v, xy(v) / not_zero(v.r()));
  const Vec2 cubes{square(arms.x) * arms.x, square(arms.y) * arms.y};
  return (v.weight * v.r()) * Vec2{cubes.x + cubes.y, cubes.x - cubes.y};
}

Result spiral(Call& v) {
  const Vec2 bent = swapped(direction(v)) + Vec2{sin(v.r()), -cos(v.r())};
  return with_z((v.weight / guarded(v, v.r())) * bent, v.weight * v.z);
}

Result lazysusan(Call& v, Real spin, Real space, Real twist, Real x, Real y) {
  const Vec2 centre{x, -y};
  const Vec2 offset = xy(v) - centre;
  const Real distance = length(offset);
  const Vec2 moved = select(distance < v.weight, rotate(offset, (spin + twist * v.weight) - twist * distance),
                            (1 + space / not_zero(distance)) * offset);
  return with_z(v.weight * moved + (v.flavor == Flavor::flam3 ? centre : v.weight * centre), v.weight * v.z);
}

}  // namespace

void declare_swirl(Catalog& catalog) {
  catalog.add("swirl", "Turns the point by the square of its radius.", {},
              [](Call& v) -> Result { return with_z(xy(v) * swapped(polar(v.weight, v.r2())), v.weight * v.z); });

  catalog.add("whorl", "Turns the point ever faster near the circle whose radius is the weight.",
              {real("inside", 1), real("outside", 1)}, [](Call& v, Real inside, Real outside) -> Result {
                const Real gap = v.weight - v.r();
                return xy(v) * polar(v.weight, select(gap > 0, inside, outside) / not_zero(gap));
              });

  catalog
      .add("horseshoe", "Doubles the angle and keeps the radius.", {},
           [](Call& v) -> Result {
             const Vec2 squared{(v.x - v.y) * (v.x + v.y), 2 * v.x * v.y};
             return with_z((v.weight / guarded(v, v.r())) * squared, v.weight * v.z);
           })
      .flavored();

  catalog.add("handkerchief", "Folds the plane along two spirals that wind opposite ways.", {},
              [](Call& v) -> Result { return v.weight * crossed_spirals(v, xy(v)); });

  catalog.add("heart", "Multiplies the angle by the radius, which draws a heart.", {},
              [](Call& v) -> Result { return conj(swapped(polar(v.weight * v.r(), v.r() * v.bearing()))); });

  catalog
      .add("diamond", "Folds the plane into a square that stands on a corner.", {},
           [](Call& v) -> Result {
             const Vec2 turn = polar(v.weight, v.r());
             return {direction(v).x * turn.x, direction(v).y * turn.y};
           })
      .flavored();

  catalog
      .add("hyperbolic", "Bends lines through the origin into hyperbolas.", {},
           [](Call& v) -> Result {
             const Real r2 = v.flavor == Flavor::flam3 ? v.r() * guarded(v, v.r()) : not_zero(v.r2());
             return {v.weight * (v.x / r2), v.weight * v.y, v.weight * v.z};
           })
      .flavored();

  catalog.add("ex", "Folds the plane into lobes along the diagonals.", {}, ex);
  catalog.add("spiral", "Inverts the radius and winds the result into a spiral.", {}, spiral).flavored();
  catalog
      .add("lazysusan", "Spins the disc whose radius is the weight and pushes the rest away from it.",
           {real("spin", pi), real("space", 0), real("twist", 0), real("x", 0), real("y", 0)}, lazysusan)
      .flavored();
}

}  // namespace flambeau::variations
