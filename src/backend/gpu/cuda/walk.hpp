#pragma once

#include "backend/gpu/cuda/queue.hpp"
#include "backend/gpu/walk.hpp"

namespace flambeau::cuda {

/// Plans a pass and builds its kernels. The workspace, which is on this queue, outlives the result.
gpu::Walk build_walk(const backend::Pass& pass, backend::Layout layout, Queue& queue, gpu::Workspace& workspace);

}  // namespace flambeau::cuda
