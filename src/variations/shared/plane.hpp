#pragma once

// Points of the plane, which are also complex numbers, and guards against dividing by zero.

#include "variations/call.hpp"

namespace flambeau::variations {

struct Vec2 {
  Real x, y;
  operator Result() const { return {x, y}; }
};

inline Vec2 xy(const Call& v) { return {v.x, v.y}; }
inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
inline Vec2 operator*(Real k, Vec2 a) { return {k * a.x, k * a.y}; }
inline Vec2 operator/(Vec2 a, Real k) { return (1 / k) * a; }
inline Real dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline Real norm(Vec2 a) { return dot(a, a); }
inline Real length(Vec2 a) { return sqrt(norm(a)); }
inline Real arg(Vec2 a) { return atan2(a.y, a.x); }
inline Vec2 select(Bool condition, Vec2 a, Vec2 b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y)};
}

/// The point at `radius` and `angle` from the x axis.
inline Vec2 polar(Real radius, Real angle) { return {radius * cos(angle), radius * sin(angle)}; }

/// The point at `radius` on the ray through `a`, which for the origin is the x axis.
inline Vec2 on_ray(Vec2 a, Real radius) { return select(norm(a) == 0, Vec2{radius, 0}, (radius / length(a)) * a); }

/// `a`, or a tiny number in place of zero.
inline Real not_zero(Real a) { return select(a == 0, epsilon, a); }

// Complex arithmetic.
inline Vec2 conj(Vec2 a) { return {a.x, -a.y}; }
inline Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
inline Vec2 operator/(Vec2 a, Vec2 b) { return Vec2{dot(a, b), a.y * b.x - a.x * b.y} / not_zero(norm(b)); }
/// Anticlockwise about the origin.
inline Vec2 rotate(Vec2 a, Real angle) { return a * polar(1, angle); }

}  // namespace flambeau::variations
