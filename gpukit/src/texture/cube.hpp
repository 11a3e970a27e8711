// The geometry of a cubemap's faces.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace gpukit::detail {

/// A face's own axes. Its normal is axis face / 2, and points backwards if the face is odd.
struct FaceFrame {
  int s_axis, s_sign, t_axis, t_sign;
};
inline constexpr FaceFrame face_frames[] = {{2, -1, 1, -1}, {2, 1, 1, -1}, {0, 1, 2, 1},
                                            {0, 1, 2, -1},  {0, 1, 1, -1}, {0, -1, 1, -1}};

/// The face that a direction meets. Ties go to z, and then to y.
template <class T>
int face_of(const std::array<T, 3>& direction) {
  const T x = std::abs(direction[0]);
  const T y = std::abs(direction[1]);
  const T z = std::abs(direction[2]);
  const int axis = z >= x && z >= y ? 2 : y >= x ? 1 : 0;
  return 2 * axis + (direction[axis] < 0 ? 1 : 0);
}

/// A vector's components along a face's s, t and normal.
template <class T>
std::array<T, 3> in_frame(int face, const std::array<T, 3>& v) {
  const FaceFrame& frame = face_frames[face];
  return {frame.s_sign * v[frame.s_axis], frame.t_sign * v[frame.t_axis], face % 2 ? -v[face / 2] : v[face / 2]};
}

/// From [-1, 1] to [0, 1], in the hardware's fixed point.
inline float face_coordinate(float s) { return std::isnormal(s) ? (std::floor(s * 0x1p20F) * 0x1p-20F + 1) / 2 : 0.5F; }

struct CubeTexel {
  int face;
  std::int64_t x, y;
};

/// The texel that lies at an index one step past one edge of a face.
inline CubeTexel across_edge(CubeTexel texel, std::int64_t size) {
  // In half texels from the cube's centre, a face is `size` away and texel centres are odd steps from its edges.
  const FaceFrame& frame = face_frames[texel.face];
  std::array<std::int64_t, 3> position{};
  position[frame.s_axis] = frame.s_sign * (2 * texel.x + 1 - size);
  position[frame.t_axis] = frame.t_sign * (2 * texel.y + 1 - size);
  position[texel.face / 2] = texel.face % 2 ? 1 - size : size - 1;
  const int face = face_of(position);
  const std::array<std::int64_t, 3> folded = in_frame(face, position);
  return {face, (folded[0] + size - 1) / 2, (folded[1] + size - 1) / 2};
}

}  // namespace gpukit::detail
