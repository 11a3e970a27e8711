#pragma once

// There are two ways to keep a warp from running many shapes for a few walkers each. Walkers that chose something
// rare and costly can sit out a few turns, so that it is run for several at once. Or a block can regroup its walkers by
// their code before every step, which takes time too. Neither changes the picture.

#include <vector>

#include "backend/device.hpp"
#include "backend/gpu/shapes.hpp"

namespace flambeau::gpu {

struct Turns {
  bool regroups = false;
  std::vector<unsigned> cues;  ///< For each shape, as `make_cue` packs them.
};

/// Chooses by an estimate of the instructions. `lanes` run in step, and a `block` of them is regrouped, or none.
Turns plan_turns(const backend::Pass& pass, const Shapes& shapes, int lanes, int block);

}  // namespace flambeau::gpu
