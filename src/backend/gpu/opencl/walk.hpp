#pragma once

#include "backend/gpu/opencl/hardware.hpp"
#include "backend/gpu/walk.hpp"

namespace flambeau::opencl {

/// Plans a pass for this hardware and builds its kernels. The workspace outlives the result.
gpu::Walk build_walk(const backend::Pass& pass, backend::Layout layout, const Hardware& hardware,
                     gpu::Workspace& workspace);

}  // namespace flambeau::opencl
