#pragma once

// Where a direction falls in an equirectangular picture or a fisheye's circle.

#include "flambeau/flame.hpp"
#include "variations/shared/plane.hpp"

namespace flambeau::program {

struct Sighting {
  variations::Vec2 place;  ///< In cells from the picture's middle.
  expr::Real stretch;      ///< The cells on a solid angle there, if there is 1 at the middle.
  expr::Bool unseen{};
};

/// For a direction to the right, down and ahead.
Sighting sighted(const Flame& flame, const variations::Point& direction);

/// Filters read beyond a picture's edges, where a sphere goes on. So up to half of the samples near an edge fall at
/// their other place, beyond the edge that it meets, and all count for so much more.
Sighting across_edges(const Flame& flame, Sighting sighting);

}  // namespace flambeau::program
