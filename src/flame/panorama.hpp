#pragma once

// Cameras that look all around, or at a dome.

#include <optional>

#include "flambeau/flame.hpp"
#include "flambeau/region.hpp"

namespace flambeau {

/// Whether a picture of this part of the flame is one that players can wrap around a viewer.
inline bool shows_whole_sphere(const Flame& flame, const std::optional<Region>& crop) {
  return flame.camera.projection == Camera::Projection::equirectangular &&
         (!crop || (crop->width == flame.width && crop->height == flame.height));
}

}  // namespace flambeau
