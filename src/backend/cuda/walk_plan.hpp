#pragma once

#include <cstddef>
#include <vector>

#include <gpukit/cuda/context.hpp>

#include "backend/device.hpp"

namespace flambeau::cuda {

inline std::size_t word_bytes(Precision precision) { return precision == Precision::double_ ? 8 : 4; }

/// How a pass is laid out on a device. No choice here changes the picture.
struct WalkPlan {
  WalkPlan(const backend::Pass& pass, backend::Layout layout, const gpukit::cuda::DeviceInfo& device);

  std::size_t kept_words() const { return kept_words_; }
  /// For one block of each kernel.
  std::size_t walk_shared_bytes() const { return fixed_shared_bytes + (binned ? (bins + 1) * sizeof(unsigned) : 0); }
  std::size_t add_shared_bytes() const;

  Precision precision;
  std::vector<std::vector<std::size_t>> shapes;     ///< The xforms that run each piece of code.
  std::size_t row_words = 0;                        ///< In each xform's row of constants.
  bool stages_rows = false, stages_choice = false;  ///< Whether they are copied to shared memory.
  std::size_t staged_words = 0;
  bool regroups = false;

  bool binned = false;
  int held_bits = backend::bin_bits;  ///< Bins are smaller on a device with little shared memory.
  unsigned bins = 0;

  int threads = 0, steps = 0;  ///< A batch's size. `steps` is even.
  int blocks_per_multiprocessor = 0;
  std::size_t fixed_shared_bytes = 0;

 private:
  bool fit_block(int block_threads, int blocks, int least_steps, const gpukit::cuda::DeviceInfo& device);

  std::size_t kept_words_;
};

}  // namespace flambeau::cuda
