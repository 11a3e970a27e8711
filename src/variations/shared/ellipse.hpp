#pragma once

// Ellipses whose foci are (-1, 0) and (1, 0), and the inverse hyperbolic functions, which measure from those foci.

#include "variations/shared/complex.hpp"

namespace flambeau::variations {

/// The ellipse through a point.
struct Ellipse {
  Real axis;    ///< The semi-major axis a.
  Real excess;  ///< a - 1.
  Real height;  ///< sqrt(a^2 - x^2): the point's height once the ellipse is stretched into a circle.
};

// Near the x axis a - 1 or a - |x| cancels, so both are built from what y adds to the distances to the foci.
inline Ellipse ellipse_through(Vec2 p) {
  const Real across = abs(p.x);
  const Real beyond = across - 1;
  const Real far = hypot(across + 1, p.y) + (across + 1);
  const Real near = hypot(beyond, p.y) + abs(beyond);
  const Real lift = 0.5 * square(p.y) * ((far + near) / not_zero(far * near));
  const Real excess = lift + max(beyond, 0);
  const Real axis = excess + 1;
  return {axis, excess, sqrt((lift - min(beyond, 0)) * (axis + across))};
}

/// The principal value, which is the elliptic coordinates of `a`: x >= 0 picks the ellipse and y is the angle along it.
inline Vec2 complex_acosh(Vec2 a) {
  const Ellipse ellipse = ellipse_through(a);
  const Real angle = atan2(ellipse.height, a.x);
  return {log(ellipse.axis + sqrt(ellipse.excess * (ellipse.axis + 1))), select(a.y < 0, -angle, angle)};
}

/// The principal value.
inline Vec2 complex_asinh(Vec2 a) {
  const Vec2 turned = complex_acosh(swapped(a));
  return {select(a.x < 0, -turned.x, turned.x), pi / 2 - abs(turned.y)};
}

/// The principal value of log((1 + a) / (1 - a)).
inline Vec2 twice_complex_atanh(Vec2 a) {
  return {0.5 * log(norm(a + Vec2{1, 0}) / norm(a - Vec2{1, 0})), atan2(2 * a.y, 1 - norm(a))};
}

}  // namespace flambeau::variations
