// Products and quotients of trigonometric functions, known by the figures that they draw.

#include "variations/catalog.hpp"
#include "variations/shared/axes.hpp"
#include "variations/shared/complex.hpp"
#include "variations/shared/sum.hpp"

namespace flambeau::variations {
namespace {

Vec2 crescents(const Call& v) { return swapped(polar(v.weight * (cosh(v.y) + 1) * square(sin(v.x)), v.x)); }

Vec2 rippled(const Call& v) { return v.weight * stretched(xy(v), {tanh(not_zero(v.r2())), cos(v.r2())}); }

/// `gain` times the squared radius over each coordinate. It replaces the x and y of the sum so far.
Result rays(Call& v, Vec2 gain) {
  discard_flat_sum(v, true);
  return with_z((v.weight * v.r2()) * Vec2{gain.x / not_zero(v.x), gain.y / not_zero(v.y)}, v.weight * v.z);
}

Result stwin(Call& v, Real distort) {
  const Vec2 p = v.weight * xy(v);
  const Real saddle = (p.x - p.y) * (p.x + p.y) / not_zero(norm(p));
  const Real push = saddle * sin((0.1 * pi * distort) * (p.x + p.y));
  return p + Vec2{push, push};
}

}  // namespace

void declare_trig_products(Catalog& catalog) {
  catalog.add("bisplit", "Splits the plane into wings at each zero of the sine of x.", {}, [](Call& v) -> Result {
    return (0.1 * v.weight / sin(v.x)) * Vec2{cos(v.x) * cos(v.y), -v.y};
  });

  catalog.add("crescents", "Folds the plane into two lobes of nested crescents.", {},
              [](Call& v) -> Result { return crescents(v); });

  catalog.add("mask", "Crescents divided by the squared radius, which draws a mask.", {},
              [](Call& v) -> Result { return crescents(v) / not_zero(v.r2()); });

  catalog.add("petal", "Folds the plane into a petal.", {}, [](Call& v) -> Result {
    const Vec2 ring = polar(cos(v.y), v.x);
    return (v.weight * cos(v.x)) * stretched(ring, stretched(ring, ring));
  });

  catalog.add("rippled", "Pinches x near the origin and ripples y with the squared radius.", {},
              [](Call& v) -> Result { return rippled(v); });

  catalog.add("tancos", "Like rippled, but turned inside out.", {},
              [](Call& v) -> Result { return (2 / not_zero(v.r2())) * rippled(v); });

  catalog.add("rays1", "Throws points along the axes, in rings set by a cotangent.", {}, [](Call& v) -> Result {
    const Real gain = 1 / not_zero(tan(v.r())) + (4 / (pi * pi)) * v.weight;
    return rays(v, {gain, gain});
  });

  catalog.add("rays2", "Throws points along the axes, in rings that crowd towards the origin.", {},
              [](Call& v) -> Result {
                const Real gain = 0.1 / cos(v.r2() * tan(1 / not_zero(v.r2())));
                return rays(v, {gain, gain});
              });

  catalog.add("rays3", "Throws points along the axes, by a cosine in x and a tangent in y.", {}, [](Call& v) -> Result {
    const Real r4 = square(v.r2());
    const Real gain = 0.1 / sqrt(cos(sin(r4) * sin(1 / not_zero(r4))));
    return rays(v, gain * Vec2{cos(v.r2()), tan(v.r2())});
  });

  catalog.add("sintrange", "Sines of x and y whose size is a quadratic.", {real("w", 1)},
              [](Call& v, Real w) -> Result {
                const auto swell = [&](Real a) { return v.weight * sin(a) * (square(a) + w * (1 - v.r2())); };
                return {swell(v.x), swell(v.y)};
              });

  catalog.add(
      "spiralwing", "Turns by the square of x, with a radius that ripples with the square of y.", {},
      [](Call& v) -> Result { return polar(v.weight * sin(not_zero(square(v.y))) / not_zero(v.r2()), square(v.x)); });

  catalog.add("squirrel", "Tangents of x and y, which fade in and out in elliptical rings.",
              {real("a", 1), real("b", 1)}, [](Call& v, Real a, Real b) -> Result {
                const Real radius = sqrt(max(a * square(v.x) + b * square(v.y), 0));
                return stretched({tan(v.x), tan(v.y)}, polar(v.weight, radius));
              });

  catalog.add("stwin", "Pushes points along the diagonal by a wave times a saddle.", {real("distort", 1)}, stwin);
}

}  // namespace flambeau::variations
