// Random roots and complex powers.

#include "variations/catalog.hpp"
#include "variations/shared/complex.hpp"
#include "variations/shared/guard.hpp"
#include "variations/shared/roots.hpp"

namespace flambeau::variations {
namespace {

Result julian(Call& v, Real dist, Real given_power) {
  const Real power = divisor(v, given_power);
  const Real branch = v.flavor == Flavor::fractorium ? trunc(power * random_unit()) : random_branch(v, power);
  return with_z(polar(root_radius(v, power, dist), root_angle(v.angle(), branch, power)), v.weight * v.z);
}

Result juliascope(Call& v, Real dist, Real power) {
  const Real branch = random_below(v.flavor == Flavor::fractorium ? power : abs(power));
  const Real angle = select(is_odd(to_int(branch)), -v.angle(), v.angle());
  return with_z(polar(root_radius(v, power, dist), root_angle(angle, branch, power)), v.weight * v.z);
}

Result cpow(Call& v, Real real_part, Real imaginary_part, Real power) {
  const Vec2 exponent = (Vec2{real_part, imaginary_part} / power) * complex_log(xy(v));
  return polar(v.weight * exp(exponent.x), (tau / power) * random_below(power) + exponent.y);
}

Result escher(Call& v, Real beta) {
  const Vec2 exponent = 0.5 * (Vec2{1, 0} + polar(1, beta));
  const Vec2 base = v.flavor == Flavor::fractorium ? swapped(xy(v)) : xy(v);
  return with_z(v.weight * complex_exp(exponent * complex_log(base)), v.weight * v.z);
}

}  // namespace

void declare_julia(Catalog& catalog) {
  catalog.add("julia", "Either square root, with the angle measured from the y axis.", {}, [](Call& v) -> Result {
    return select(random_bool(), v.weight, -v.weight) * either_sqrt(swapped(xy(v)));
  });
  catalog.add("julian", "A random n-th root.", {real("dist", 1), real("power", 1)}, julian).flavored();
  catalog
      .add("juliascope", "A random n-th root with every other sector mirrored.", {real("dist", 1), nonzero("power", 1)},
           juliascope)
      .flavored();
  catalog.add("cpow", "A random root of a complex power.", {real("r", 1), real("i", 0), nonzero_integer("power", 1)},
              cpow);
  catalog
      .add("escher", "The complex power that winds the plane as in Escher's Print Gallery.", {real("beta", 3)}, escher)
      .flavored();
}

}  // namespace flambeau::variations
