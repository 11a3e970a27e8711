// Clouds of random points, and random smears of the input.

#include "variations/catalog.hpp"
#include "variations/shared/complex.hpp"
#include "variations/shared/random.hpp"

namespace flambeau::variations {
namespace {

Result radial_blur(Call& v, Real angle) {
  const Real amount = random_bell();
  const Real spin = v.weight * sin(angle * (pi / 2));
  const Real zoom = v.weight * cos(angle * (pi / 2));
  const Vec2 turn = polar(1, spin * amount);
  return with_z(xy(v) * Vec2{zoom * amount + (turn.x - 1), turn.y}, v.weight * v.z);
}

Result pie(Call& v, Real slices, Real rotation, Real thickness) {
  // The first and last slice each get half a share; with a whole number of slices they are the same one.
  const Real slice = trunc(slices * random_unit() + 0.5);
  const Real across = thickness * random_unit();
  return polar(v.weight * random_unit(), (tau / slices) * (slice + across) + rotation);
}

}  // namespace

void declare_blur(Catalog& catalog) {
  catalog
      .add("blur", "A disc of random points, densest at its centre.", {},
           [](Call& v) -> Result { return with_z(random_on_circle(v.weight * random_unit()), v.weight * v.z); })
      .additive();

  catalog
      .add("gaussian_blur", "A round cloud of random points with a soft edge.", {},
           [](Call& v) -> Result { return with_z(random_on_circle(v.weight * random_bell()), v.weight * v.z); })
      .additive();

  catalog.add("radial_blur", "A random step along the radius (angle 0) or around the origin (angle 1).",
              {real("angle", 0)}, radial_blur);

  catalog.add("noise", "Scales x and y by the coordinates of a random point in a disc.", {}, [](Call& v) -> Result {
    const Vec2 scale = random_on_circle(v.weight * random_unit());
    return {scale.x * v.x, scale.y * v.y, v.weight * v.z};
  });

  catalog
      .add("square", "A square filled evenly with random points.", {},
           [](Call& v) -> Result {
             const auto side = [&] { return v.weight * random_unit() - 0.5 * v.weight; };
             const Real x = side();
             const Real y = side();
             return {x, y, v.weight * v.z};
           })
      .additive();

  catalog
      .add("pie", "Slices of a disc filled with random points.",
           {nonzero_integer("slices", 6, 1), cyclic("rotation", 0.5, 0, tau), real("thickness", 0.5, 0, 1)}, pie)
      .additive();
}

}  // namespace flambeau::variations
