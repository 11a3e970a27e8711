// The arithmetic that kernels and the CPU sampler do alike before a fetch. Nothing here is public.
#pragma once

#ifndef __CUDACC_RTC__
#include <cmath>
#endif

#include <gpukit/config.hpp>

namespace gpukit {

/// A position or a gradient. A shape ignores the axes that it lacks; a cube takes a direction.
struct TexturePoint {
  float x = 0;
  float y = 0;
  float z = 0;
};

namespace detail {

GPUKIT_HOST_DEVICE inline float unit_component(float component, float longest) {
  if (fabsf(component) == longest) return copysignf(1, component);
  if (!(fabsf(component) > 0)) return 0;
#ifdef __CUDA_ARCH__
  return __fdiv_rn(component, longest);
#else
  return component / longest;
#endif
}

/// Where a direction meets the cube of side 2. CUDA would multiply by an approximate reciprocal, which no CPU can
/// reproduce and which moves directions across the edges of texels. NaN counts as 0, and no direction as +z.
GPUKIT_HOST_DEVICE inline TexturePoint onto_cube(TexturePoint v) {
  const float longest = fmaxf(fmaxf(fabsf(v.x), fabsf(v.y)), fabsf(v.z));
  if (!(longest > 0)) return {0, 0, 1};
  return {unit_component(v.x, longest), unit_component(v.y, longest), unit_component(v.z, longest)};
}

/// The axis of the face that a point of that cube lies on. Ties go to z, and then to y.
GPUKIT_HOST_DEVICE inline int face_axis(TexturePoint p) { return fabsf(p.z) == 1 ? 2 : fabsf(p.y) == 1 ? 1 : 0; }

/// The hardware's estimate of a length, which needs no square root.
GPUKIT_HOST_DEVICE inline float rough_length(float x, float y, float z) {
  const float a = fmaxf(fabsf(x), 0);
  const float b = fmaxf(fabsf(y), 0);
  const float c = fmaxf(fabsf(z), 0);
  const float middle = fmaxf(fminf(a, b), fminf(fmaxf(a, b), c));
  return fmaxf(fmaxf(a, b), c) + middle * (11.0F / 32) + fminf(fminf(a, b), c) / 4;
}

/// The level of detail for two gradients in texels: the longest of them and of their shortened diagonals decides.
GPUKIT_HOST_DEVICE inline float footprint_lod(TexturePoint u, TexturePoint v) {
  const float diagonal =
      fmaxf(rough_length(u.x + v.x, u.y + v.y, u.z + v.z), rough_length(u.x - v.x, u.y - v.y, u.z - v.z));
  return log2f(fmaxf(fmaxf(rough_length(u.x, u.y, u.z), rough_length(v.x, v.y, v.z)), diagonal * (11.0F / 16)));
}

/// `size` is level 0's, with 0 for the axes that the shape lacks.
GPUKIT_HOST_DEVICE inline float gradient_lod(TexturePoint dx, TexturePoint dy, TexturePoint size) {
  return footprint_lod({dx.x * size.x, dx.y * size.y, dx.z * size.z}, {dy.x * size.x, dy.y * size.y, dy.z * size.z});
}

/// A step over a cube's surface in half faces, with the next face unfolded into the plane of the first.
struct CubeStep {
  GPUKIT_HOST_DEVICE CubeStep(TexturePoint at, TexturePoint gradient) {
    const TexturePoint from = onto_cube(at);
    const TexturePoint to = onto_cube({at.x + gradient.x, at.y + gradient.y, at.z + gradient.z});
    const int axis = face_axis(from);
    const float normal = fabsf(axis == 0 ? to.x - from.x : axis == 1 ? to.y - from.y : to.z - from.z);
    flat = {axis == 0 ? to.z - from.z : to.x - from.x, axis == 1 ? to.z - from.z : to.y - from.y, 0};
    leaves_face = face_axis(to) != axis || normal > 0;
    float& outward = face_axis(to) == (axis == 0 ? 2 : 0) ? flat.x : flat.y;
    outward += copysignf(normal, outward);
  }

  TexturePoint flat;
  bool leaves_face;
};

GPUKIT_HOST_DEVICE inline float cube_gradient_lod(TexturePoint at, TexturePoint dx, TexturePoint dy, float side) {
  const CubeStep u(at, dx);
  const CubeStep v(at, dy);
  const TexturePoint size{side / 2, side / 2, 0};
  if (!u.leaves_face && !v.leaves_face) return gradient_lod(u.flat, v.flat, size);
  // Across an edge the hardware leaves out the diagonals.
  return fmaxf(gradient_lod(u.flat, {}, size), gradient_lod(v.flat, {}, size));
}

}  // namespace detail
}  // namespace gpukit
