#pragma once

// Elementary functions of a complex number, in forms that hold up in single precision. Poles give NaN.

#include "variations/shared/plane.hpp"

namespace flambeau::variations {

/// Mirrored in the diagonal: i times the conjugate.
inline Vec2 swapped(Vec2 a) { return {a.y, a.x}; }

/// A flat result with a depth added.
inline Result with_z(Vec2 a, Real z) { return {a.x, a.y, z}; }

/// Inverted in the unit circle. The origin stays where it is.
inline Vec2 inverted(Vec2 a) { return a / not_zero(norm(a)); }

inline Vec2 complex_exp(Vec2 a) { return polar(exp(a.x), a.y); }
inline Vec2 complex_log(Vec2 a) { return {0.5 * log(norm(a)), arg(a)}; }

/// One of the two square roots; which one depends on `a`.
inline Vec2 either_sqrt(Vec2 a) {
  const Real larger = sqrt(0.5 * (length(a) + abs(a.x)));
  const Vec2 root{larger, 0.5 * a.y / not_zero(larger)};
  return select(a.x < 0, swapped(root), root);
}

/// The square root in the right half plane.
inline Vec2 complex_sqrt(Vec2 a) {
  const Vec2 root = either_sqrt(a);
  return select(root.x < 0, -1, 1) * root;
}

inline Vec2 complex_sin(Vec2 a) { return {sin(a.x) * cosh(a.y), cos(a.x) * sinh(a.y)}; }
inline Vec2 complex_cos(Vec2 a) { return {cos(a.x) * cosh(a.y), -(sin(a.x) * sinh(a.y))}; }
inline Vec2 complex_sinh(Vec2 a) { return swapped(complex_sin(swapped(a))); }
inline Vec2 complex_cosh(Vec2 a) { return conj(complex_cos(swapped(a))); }

namespace detail {
/// Beyond this distance from the real axis the quotients below are constant, and their terms would overflow a float.
inline Vec2 near_real_axis(Vec2 a) { return {a.x, clamp(a.y, -40, 40)}; }

/// sin(2x) + i sinh(2y), over twice the squared modulus of the sine or cosine whose value on the real axis is given.
inline Vec2 trig_quotient(Vec2 a, Real on_real_axis) {
  const Real y = near_real_axis(a).y;
  return Vec2{sin(a.x) * cos(a.x), sinh(y) * cosh(y)} / (square(on_real_axis) + square(sinh(y)));
}
}  // namespace detail

inline Vec2 reciprocal(Vec2 a) { return conj(a) / norm(a); }
inline Vec2 complex_tan(Vec2 a) { return detail::trig_quotient(a, cos(a.x)); }
inline Vec2 complex_cot(Vec2 a) { return conj(detail::trig_quotient(a, sin(a.x))); }
inline Vec2 complex_sec(Vec2 a) { return reciprocal(complex_cos(detail::near_real_axis(a))); }
inline Vec2 complex_csc(Vec2 a) { return reciprocal(complex_sin(detail::near_real_axis(a))); }
inline Vec2 complex_tanh(Vec2 a) { return swapped(complex_tan(swapped(a))); }
inline Vec2 complex_coth(Vec2 a) { return -swapped(complex_cot(swapped(a))); }
inline Vec2 complex_sech(Vec2 a) { return conj(complex_sec(swapped(a))); }
inline Vec2 complex_csch(Vec2 a) { return -swapped(complex_csc(swapped(a))); }

}  // namespace flambeau::variations
