#pragma once

#include <algorithm>

#include "flambeau/animation.hpp"

namespace flambeau::cli {

/// An animation cut into frames.
struct Timeline {
  /// With its number as its time.
  Flame frame(int number) const {
    Flame flame = animation.at(time_of(number));
    flame.time = number;
    return flame;
  }

  /// For `RenderOptions::motion`; empty if the flame asks for no blur. It refers to this object.
  std::function<Flame(double)> motion(int number, const Shutter& shutter) const {
    if (shutter.samples == 1 || shutter.width == 0) return {};
    return [this, number](double later) { return animation.at(time_of(number + later)); };
  }

  double time_of(double number) const { return animation.time_of(number, closed ? frames : std::max(frames - 1, 1)); }

  Animation animation;
  int frames = 1;
  bool closed = false;  ///< The end is the start again, and so is left out.
};

}  // namespace flambeau::cli
