// Circular and hyperbolic functions of the point as a complex number.

#include "variations/catalog.hpp"
#include "variations/shared/complex.hpp"
#include "variations/shared/guard.hpp"

namespace flambeau::variations {
namespace {

using Function = Vec2 (*)(Vec2);

/// `function` of the point, which the fractorium flavour first multiplies by `scale`.
Vec2 rescaled(const Call& v, Function function, double scale) {
  return v.weight * function(v.flavor == Flavor::fractorium ? scale * xy(v) : xy(v));
}

/// The same, where the fractorium flavour also mirrors the result in the x axis.
Vec2 rescaled_and_mirrored(const Call& v, Function function, double scale) {
  const Vec2 value = rescaled(v, function, scale);
  return v.flavor == Flavor::fractorium ? conj(value) : value;
}

}  // namespace

void declare_complex_trig(Catalog& catalog) {
  const auto add = [&](const char* name, const char* description, Result (*formula)(Call&)) {
    catalog.add(name, description, {}, formula).flavored();
  };
  add("sin", "The complex sine.", [](Call& v) -> Result { return rescaled(v, complex_sin, pi / 2); });
  add("cos", "The complex cosine.", [](Call& v) -> Result { return rescaled(v, complex_cos, pi / 2); });
  add("tan", "The complex tangent.", [](Call& v) -> Result { return rescaled(v, complex_tan, pi / 4); });
  add("sec", "The complex secant.", [](Call& v) -> Result { return rescaled(v, complex_sec, pi); });
  add("csc", "The complex cosecant.",
      [](Call& v) -> Result { return pole_removed(v, rescaled_and_mirrored(v, complex_csc, pi / 2)); });
  add("cot", "The complex cotangent.",
      [](Call& v) -> Result { return pole_removed(v, rescaled_and_mirrored(v, complex_cot, pi / 4)); });
  add("sinh", "The complex hyperbolic sine.", [](Call& v) -> Result { return rescaled(v, complex_sinh, pi / 4); });
  add("cosh", "The complex hyperbolic cosine.", [](Call& v) -> Result { return rescaled(v, complex_cosh, pi / 2); });
  add("tanh", "The complex hyperbolic tangent.", [](Call& v) -> Result { return rescaled(v, complex_tanh, pi / 4); });
  add("sech", "The complex hyperbolic secant.",
      [](Call& v) -> Result { return rescaled_and_mirrored(v, complex_sech, pi / 4); });
  add("csch", "The complex hyperbolic cosecant.",
      [](Call& v) -> Result { return pole_removed(v, rescaled_and_mirrored(v, complex_csch, pi / 4)); });
  add("coth", "The complex hyperbolic cotangent, mirrored in the x axis.",
      [](Call& v) -> Result { return pole_removed(v, conj(rescaled(v, complex_coth, pi / 4))); });

  catalog.add("cosine", "The complex cosine, with x measured in half turns.", {}, [](Call& v) -> Result {
    return v.weight * complex_cos({pi * v.x, v.y});
  });

  catalog
      .add("foci", "Wraps each level strip around the two foci (-1, 0) and (1, 0).", {},
           [](Call& v) -> Result {
             return with_z(v.weight * pole_removed(v, conj(complex_coth(0.5 * xy(v)))), v.weight * v.z);
           })
      .flavored();
}

}  // namespace flambeau::variations
