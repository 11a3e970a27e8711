#pragma once

// The text of the CUDA modules.

#include "backend/cuda/walk_plan.hpp"
#include "backend/gpu/source.hpp"

namespace flambeau::cuda {

using gpu::Source;

Source walk_source(const program::Program& program, const WalkPlan& plan);
Source add_source(const WalkPlan& plan);
Source pages_source(const WalkPlan& plan);
Source crowd_source(Precision precision);
Source develop_source(const develop::Recipe& recipe);

}  // namespace flambeau::cuda
