#pragma once

// Cameras that look all around, or at a dome.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "flambeau/region.hpp"
#include "flame/views.hpp"

namespace flambeau {

inline bool is_panorama(const Flame& flame) { return flame.camera.projection != Camera::Projection::flat; }

/// Whether a picture of this part of the flame is one that players can wrap around a viewer.
inline bool shows_whole_sphere(const Flame& flame, const std::optional<Region>& crop) {
  return flame.camera.projection == Camera::Projection::equirectangular &&
         (!crop || (crop->width == flame.width && crop->height == flame.height));
}

/// A sample counts for more where the projection spreads a solid angle over more cells. Weights end at 1, so this is
/// how many times lighter they are made at the middle of the picture.
inline double headroom(const Flame& flame) {
  if (!is_panorama(flame)) return 1;
  return flame.camera.projection == Camera::Projection::equirectangular ? 128 : 32;
}

inline double cells_per_dome_radian(const Flame& flame) {
  return std::min(flame.width, flame.height) * flame.supersample / (flame.camera.dome_angle * std::numbers::pi / 180);
}

/// The cells on a unit square that faces the camera, at the point looked at. Exposure goes by it, so the middle of a
/// panorama is as bright as the flat view. An eye that stands at that point takes the square to be 1 away.
inline double cells_per_square(const Flame& flame) {
  if (!is_panorama(flame)) return std::pow(cells_per_unit(flame), 2);
  const double cells = 1.0 * flame.width * flame.height * flame.supersample * flame.supersample;
  const double per_steradian = flame.camera.projection == Camera::Projection::fisheye
                                   ? std::pow(cells_per_dome_radian(flame), 2)
                                   : cells / (2 * std::numbers::pi * std::numbers::pi);
  return per_steradian * (flame.camera.perspective != 0 ? std::pow(flame.camera.perspective, 2) : 1);
}

}  // namespace flambeau
