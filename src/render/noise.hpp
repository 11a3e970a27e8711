#pragma once

#include "render/budget.hpp"

namespace flambeau::render {

struct Refined {
  double quality = 0;
  Count count{};
  double noise = 0;
  double enough = 0;  ///< The quality that the level needs: more than was reached only if the time ran out.
};

/// The quality at which the noise should reach `level`, judged by this measurement and the one before, if any.
double quality_for(double level, const Refined& before, double quality, double noise);

/// Plays into a canvas that was just started until the noise of `pixels` is at most `level`, the flame's quality is
/// reached, or the time is up. It keeps a second copy of the histogram meanwhile.
Refined refine(Canvas& canvas, Region pixels, double level, double seconds, const Progress& progress);

/// The same picture with fewer pixels, which needs about the same quality.
struct Pilot {
  Pilot(const Flame& original, Region original_pixels, const Budget& budget);

  Flame flame;
  Region pixels, window;
};

}  // namespace flambeau::render
