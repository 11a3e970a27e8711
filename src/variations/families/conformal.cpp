// Exponentials, logarithms and rational functions of the point as a complex number.

#include "variations/catalog.hpp"
#include "variations/shared/complex.hpp"
#include "variations/shared/guard.hpp"

namespace flambeau::variations {
namespace {

Result mobius(Call& v, Real re_a, Real im_a, Real re_b, Real im_b, Real re_c, Real im_c, Real re_d, Real im_d) {
  const Vec2 numerator = Vec2{re_a, im_a} * xy(v) + Vec2{re_b, im_b};
  return with_z(weighted_quotient(v, numerator, Vec2{re_c, im_c} * xy(v) + Vec2{re_d, im_d}), v.weight * v.z);
}

Result curl(Call& v, Real c1, Real c2) {
  const Vec2 polynomial = Vec2{c2 * v.x + c1, c2 * v.y} * xy(v) + Vec2{1, 0};
  return weighted_quotient(v, xy(v), polynomial);
}

Result flux(Call& v, Real spread) {
  const Vec2 pole{v.weight, 0};
  // Mirrored before the root is taken, so that the segment between the poles goes upwards.
  return with_z((v.weight * (2 + spread)) * complex_sqrt(conj((xy(v) + pole) / (xy(v) - pole))), v.z);
}

}  // namespace

void declare_conformal(Catalog& catalog) {
  catalog.add("exp", "The complex exponential.", {}, [](Call& v) -> Result { return polar(v.weight * exp(v.x), v.y); });

  catalog.add("exponential", "The complex exponential, with y measured in half turns.", {},
              [](Call& v) -> Result { return polar((v.weight / std::numbers::e) * exp(v.x), pi * v.y); });

  catalog.add("log", "The complex logarithm; the base scales x alone.", {real("base", std::numbers::e, epsilon)},
              [](Call& v, Real base) -> Result {
                return {(0.5 * v.weight / log(base)) * log(v.r2()), v.weight * v.angle(), v.weight * v.z};
              });

  catalog
      .add("Mobius", "The Moebius map (A z + B) / (C z + D).",
           {real("Re_A", 1), real("Im_A", 0), real("Re_B", 0), real("Im_B", 0), real("Re_C", 0), real("Im_C", 0),
            real("Re_D", 1), real("Im_D", 0)},
           mobius)
      .flavored();
  catalog.add("curl", "The complex quotient z / (1 + c1 z + c2 z^2).", {real("c1", 1), real("c2", 0)}, curl).flavored();
  catalog.add("flux", "Bends the plane like the field between two poles on the x axis.", {real("spread", 0)}, flux);
}

}  // namespace flambeau::variations
