#pragma once

#include <cstddef>

#include "backend/gpu/opencl/hardware.hpp"
#include "backend/gpu/walk_plan.hpp"

namespace flambeau::opencl {

/// OpenCL offers too little local memory to sort samples while walking, as CUDA does. So `walk` logs them as they come,
/// `sort_batches` puts each batch in order of bin, and `add_bins` adds them up.
struct WalkPlan : gpu::WalkPlan {
  WalkPlan(const backend::Pass& pass, backend::Layout layout, const Hardware& hardware);

  /// Its records, their bins and its positions.
  std::size_t batch_bytes() const { return (record_bytes() + 2) * batch_size() + 2 * (std::size_t{bins} + 1); }

  std::size_t most_blocks = 0;
  std::size_t log_bytes = 0;  ///< What the log may take.

  int sort_threads = 0, add_threads = 0;
  std::size_t sort_words = 0;     ///< Of local memory.
  std::size_t staged_lights = 0;  ///< Room for them in local memory; none if they are too many.
};

}  // namespace flambeau::opencl
