#pragma once

// Motion blur. The shutter's moments are divided into stretches that one moving program can play: usually just one, or
// two around a keyframe, and at worst a still program for each moment.

#include <functional>
#include <memory>
#include <vector>

#include "backend/device.hpp"
#include "program/restless.hpp"

namespace flambeau::render {

/// A `RenderOptions::motion` that knows what moves in the rest of its animation.
struct KnownMotion {
  Flame operator()(double time) const { return motion(time); }

  std::function<Flame(double)> motion;
  std::shared_ptr<const program::Restless> restless;
};

struct Blur {
  /// Each pass has its orbits, length and fuse. The view's `unit_hit` is the most that is wanted. Each orbit stands
  /// for so many as its `cost`.
  Blur(const Flame& flame, const std::function<Flame(double)>& motion, program::View view, int cost = 1);

  std::vector<backend::Pass> passes;
  std::vector<std::size_t> layers;  ///< Of each pass.
  double unit_hit = 1;
  double density = 0;      ///< Of all layers, on average.
  double mean_weight = 1;  ///< Of the moments, the heaviest being 1.
};

}  // namespace flambeau::render
