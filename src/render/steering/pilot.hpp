#pragma once

// Learning how to steer. It depends on the program and the frame alone, not on the seed or the device.

#include "backend/device.hpp"
#include "program/steering.hpp"

namespace flambeau::render {

struct Lesson {
  program::Guide guide;
  double in_frame = 0;      ///< The share of steps that are plotted there; 0 if none was seen to be.
  double gain = 1;          ///< How many plain orbits a steered one is as good as,
  double cost = 1;          ///< and how many take a CPU as long.
  bool is_crowded = false;  ///< Only some samples in the frame are hits, so parts of it gain nothing.
};

/// The frame is in cells, as `program::slot` counts them, of which a pixel is `side` across.
Lesson learn(const backend::Pass& plain, Region frame, int side);

}  // namespace flambeau::render
