#pragma once

#include <cstddef>

#include "backend/gpu/shape_plan.hpp"
#include "backend/opencl/hardware.hpp"

namespace flambeau::opencl {

/// How a pass is laid out on a device. No choice here changes the picture.
///
/// OpenCL offers too little local memory to sort samples while walking, as CUDA does. So `walk` logs them as they come,
/// `sort_batches` puts each batch in order of bin, and `add_bins` adds them up.
struct WalkPlan : gpu::ShapePlan {
  WalkPlan(const backend::Pass& pass, backend::Layout layout, const Hardware& hardware);

  std::size_t batch_size() const { return static_cast<std::size_t>(threads) * steps; }
  /// Its records, their bins and its positions.
  std::size_t batch_bytes() const { return 6 * batch_size() + 2 * (std::size_t{bins} + 1); }

  int threads = 0, steps = 0;  ///< Of `walk`. `steps` is even.
  std::size_t most_blocks = 0;

  bool binned = false;
  int held_bits = backend::bin_bits;  ///< A bin is as large as local memory can hold.
  unsigned bins = 0;
  std::size_t log_bytes = 0;  ///< What the log may take.

  int sort_threads = 0, add_threads = 0;
  std::size_t sort_words = 0;     ///< Of local memory.
  std::size_t staged_lights = 0;  ///< Room for them in local memory; none if they are too many.
};

}  // namespace flambeau::opencl
