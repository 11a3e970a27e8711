#pragma once

#include <cstddef>

#include <gpukit/cuda/context.hpp>

#include "backend/gpu/shape_plan.hpp"

namespace flambeau::cuda {

/// How a pass is laid out on a device. No choice here changes the picture.
struct WalkPlan : gpu::ShapePlan {
  WalkPlan(const backend::Pass& pass, backend::Layout layout, const gpukit::cuda::DeviceInfo& device);

  unsigned batch_size() const { return threads * steps; }
  /// For one block of each kernel.
  std::size_t walk_shared_bytes() const;
  std::size_t page_shared_bytes() const;
  std::size_t add_shared_bytes() const;

  bool binned = false;
  int held_bits = backend::bin_bits;  ///< Bins are smaller on a device with little shared memory.
  unsigned bins = 0, districts = 0;   ///< No districts unless the bins are very many.

  int threads = 0, steps = 0;  ///< A batch's size. `steps` is even, and with districts a multiple of 4.
  int blocks_per_multiprocessor = 0;
  std::size_t fixed_shared_bytes = 0;

 private:
  bool fit_block(int block_threads, int blocks, int least_steps, const gpukit::cuda::DeviceInfo& device);
};

}  // namespace flambeau::cuda
