#pragma once

// Points of space as vectors.

#include "variations/shared/plane.hpp"

namespace flambeau::variations {

struct Vec3 {
  Real x, y, z;
  operator Result() const { return {x, y, z}; }
};

inline Vec3 xyz(const Call& v) { return {v.x, v.y, v.z}; }
inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator*(Real k, Vec3 a) { return {k * a.x, k * a.y, k * a.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 select(Bool condition, Vec3 a, Vec3 b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z)};
}
inline Real dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Real norm(Vec3 a) { return dot(a, a); }

}  // namespace flambeau::variations
