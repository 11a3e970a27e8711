// Other coordinate systems and projections, drawn as x and y.

#include "variations/catalog.hpp"
#include "variations/shared/complex.hpp"
#include "variations/shared/guard.hpp"

namespace flambeau::variations {
namespace {

/// The ellipse through a point whose foci are (-1, 0) and (1, 0).
struct Ellipse {
  Real growth;  ///< log(a + sqrt(a - 1)) for the semi-major axis a.
  Real height;  ///< sqrt(a^2 - x^2): the point's height once the ellipse is stretched into a circle.
};

// Near the x axis a - 1 or a - |x| cancels, so both are built from what y adds to the distances to the foci.
Ellipse ellipse_through(const Call& v) {
  const Real across = abs(v.x);
  const Real beyond = across - 1;
  const Real far = hypot(across + 1, v.y) + (across + 1);
  const Real near = hypot(beyond, v.y) + abs(beyond);
  const Real lift = 0.5 * square(v.y) * ((far + near) / not_zero(far * near));
  const Real excess = lift + max(beyond, 0);
  const Real axis = excess + 1;
  return {log(axis + sqrt(excess)), sqrt((lift - min(beyond, 0)) * (axis + across))};
}

Result elliptic(Call& v) {
  const Ellipse ellipse = ellipse_through(v);
  const Real scale = v.weight * (2 / pi);
  return {scale * atan2(v.x, ellipse.height), select(v.y > 0, scale, -scale) * ellipse.growth};
}

Result edisc(Call& v) {
  constexpr double rim = 11.57034632;
  const Ellipse ellipse = ellipse_through(v);
  const Real anomaly = atan2(ellipse.height, v.x);
  const Vec2 upper = (v.weight / rim) * complex_cosh({anomaly, ellipse.growth});
  return select((v.y > 0) ^ Bool(v.flavor == Flavor::fractorium), upper, conj(upper));
}

Result bipolar(Call& v, Real shift) {
  const Real to_left = square(v.x + 1) + square(v.y);
  const Real to_right = square(v.x - 1) + square(v.y);
  const Real turns = fract((shift + 1) / 2 - atan2(2 * v.y, v.r2() - 1) / tau);
  const Point p{(v.weight / tau) * log(to_left / to_right), v.weight - (2 * v.weight) * turns, v.weight * v.z};
  if (v.flavor == Flavor::flam3) return {p.x, p.y, p.z};

  const Bool at_focus = min(to_left, to_right) == 0;
  const Point kept = v.flavor == Flavor::apophysis && v.stage == Stage::regular ? Point{} : Point{v.x, v.y, v.z};
  return {select(at_focus, kept.x, p.x), select(at_focus, kept.y, p.y), select(at_focus, kept.z, p.z)};
}

/// The bearing in half turns, times the weight.
Real weighted_bearing(const Call& v) { return (v.weight / pi) * v.bearing(); }

Result disc2(Call& v, Real rot, Real twist) {
  const Real overwound = twist - clamp(twist, -tau, tau);
  const Vec2 centre = (1 + overwound) * (polar(1, twist) - Vec2{1, 0});
  return weighted_bearing(v) * (swapped(polar(1, (rot * pi) * (v.x + v.y))) + centre);
}

Result perspective(Call& v, Real angle, Real dist) {
  const Vec2 tilt = polar(1, angle * (pi / 2));
  return ((v.weight * dist) / divisor(v, dist - tilt.y * v.y)) * Vec2{v.x, tilt.x * v.y};
}

}  // namespace

void declare_coordinates(Catalog& catalog) {
  catalog.add("polar", "Unrolls the plane: the angle becomes x and the radius y.", {}, [](Call& v) -> Result {
    return {weighted_bearing(v), v.weight * v.r() - v.weight, v.weight * v.z};
  });

  catalog.add("polar2", "Unrolls the plane: the angle becomes x and the radius's logarithm y.", {},
              [](Call& v) -> Result {
                return {weighted_bearing(v), (v.weight / tau) * log(v.r2()), v.weight * v.z};
              });

  catalog.add("disc", "Exchanges the angle and the radius, which fills a disc.", {}, [](Call& v) -> Result {
    return with_z(swapped(polar(weighted_bearing(v), pi * v.r())), v.weight * v.z);
  });

  catalog.add("cylinder", "Wraps the plane around an upright cylinder.", {}, [](Call& v) -> Result {
    return {v.weight * sin(v.x), v.weight * v.y, v.weight * cos(v.x)};
  });

  catalog.add("disc2", "Makes the angle the radius and x + y the angle.", {real("rot", 0), real("twist", 0)}, disc2);
  catalog.add("bipolar", "Bipolar coordinates about (-1, 0) and (1, 0), in a level strip.", {real("shift", 0)}, bipolar)
      .flavored();
  catalog.add("elliptic", "Elliptic coordinates about (-1, 0) and (1, 0), in an upright strip.", {}, elliptic);
  catalog.add("edisc", "Elliptic coordinates wrapped into a disc.", {}, edisc).flavored();
  catalog
      .add("perspective", "Tilts the plane about the x axis and views it from a distance.",
           {real("angle", 0), real("dist", 0)}, perspective)
      .flavored();
}

}  // namespace flambeau::variations
