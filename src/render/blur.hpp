#pragma once

// Motion blur. The shutter's moments are divided into stretches that one moving program can play: usually just one, or
// two around a keyframe, and at worst a still program for each moment.

#include <functional>
#include <vector>

#include "backend/device.hpp"

namespace flambeau::render {

struct Blur {
  /// Each pass has its orbits, length and fuse. The view's `unit_hit` is the most that is wanted.
  Blur(const Flame& flame, const std::function<Flame(double)>& motion, program::View view);

  std::vector<backend::Pass> passes;
  double unit_hit = 1;
  double density = 0;      ///< Of all layers, on average.
  double mean_weight = 1;  ///< Of the moments, the heaviest being 1.
};

}  // namespace flambeau::render
