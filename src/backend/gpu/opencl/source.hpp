#pragma once

// The text of the programs that are OpenCL's own.

#include <string>

#include "backend/gpu/modules.hpp"
#include "backend/gpu/opencl/walk_plan.hpp"

namespace flambeau::opencl {

gpu::Dialect dialect(const Hardware& hardware);

gpu::Source walk_source(const gpu::Dialect& dialect, const program::Program& program, const WalkPlan& plan);
/// Has `sort_batches` and `add_bins`.
std::string log_source(const gpu::Dialect& dialect, const WalkPlan& plan);

}  // namespace flambeau::opencl
