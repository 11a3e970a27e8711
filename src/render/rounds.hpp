#pragma once

// A histogram can be saved, or left as it is, only between orbits. So long work is played in rounds of a few seconds.

#include "render/canvas.hpp"

namespace flambeau::render {

struct Reached {
  double quality = 0;
  Count count{};                   ///< Of what was added.
  double seconds_per_quality = 0;  ///< In the quickest round.
};

struct Goal {
  double from = 0, to = 0;  ///< Qualities.
  double seconds = forever;
  /// If set, it is called at these intervals, at the end, and before an exception from the progress is passed on.
  std::function<void(const Reached&)> save{};
  double seconds_between_saves = forever;
};

/// Plays until the quality is reached or the time is up, but one round at least.
Reached advance(Canvas& canvas, const Goal& goal, const Progress& progress);

}  // namespace flambeau::render
