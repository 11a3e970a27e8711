#pragma once

#include <gpukit/cuda.hpp>

#include "backend/cuda/arguments.hpp"
#include "backend/cuda/walk_plan.hpp"

namespace flambeau::cuda {

/// The host's side of a `Log`: its memory, how full it is, and adding it to the histogram.
class SampleLog {
 public:
  /// Takes room for `wanted_batches` if the device can spare it, and for `least_batches` in any case. `memory` is
  /// grown if need be, and can serve the next log.
  SampleLog(const WalkPlan& plan, const Canvas& canvas, gpukit::cuda::Kernel add,
            gpukit::cuda::Buffer<std::byte>& memory, gpukit::cuda::Stream& stream, std::size_t least_batches,
            std::size_t wanted_batches);

  const Log& view() const { return log_; }
  unsigned room() const { return capacity_ - used_; }
  /// Reserves the next batches and returns the first.
  unsigned take(unsigned batches) { return (used_ += batches) - batches; }
  /// Queues the adding of all that has been taken, which makes room again.
  void drain();

 private:
  std::vector<BinPart> divide_work();

  Canvas canvas_;
  gpukit::cuda::Kernel add_;
  std::size_t shared_bytes_;
  gpukit::cuda::Stream& stream_;
  Log log_{};
  unsigned capacity_ = 0, used_ = 0;
  gpukit::cuda::Buffer<BinPart> work_;
};

}  // namespace flambeau::cuda
