#pragma once

#include <cstddef>

#include <gpukit/cuda/context.hpp>

#include "backend/gpu/walk_plan.hpp"

namespace flambeau::cuda {

/// With districts, `steps` is a multiple of 4.
struct WalkPlan : gpu::WalkPlan {
  WalkPlan(const backend::Pass& pass, backend::Layout layout, const gpukit::cuda::DeviceInfo& device);

  /// For one block of each kernel.
  std::size_t walk_shared_bytes() const;
  std::size_t page_shared_bytes() const;
  std::size_t add_shared_bytes() const;

  unsigned districts = 0;  ///< None unless the bins are very many.
  int blocks_per_multiprocessor = 0;
  std::size_t fixed_shared_bytes = 0;

 private:
  bool fit_block(int block_threads, int blocks, int least_steps, const gpukit::cuda::DeviceInfo& device);
};

}  // namespace flambeau::cuda
