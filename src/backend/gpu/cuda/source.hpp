#pragma once

// The text of the modules that are CUDA's own.

#include "backend/gpu/cuda/walk_plan.hpp"
#include "backend/gpu/modules.hpp"

namespace flambeau::cuda {

const gpu::Dialect& dialect();

gpu::Source walk_source(const program::Program& program, const WalkPlan& plan);
std::string add_source(const WalkPlan& plan);
std::string pages_source(const WalkPlan& plan);

}  // namespace flambeau::cuda
