#pragma once

#include <gpukit/cuda.hpp>

#include "backend/cuda/arguments.hpp"
#include "backend/cuda/walk_plan.hpp"
#include "backend/gpu/sample_log.hpp"

namespace flambeau::cuda {

class SampleLog final : public gpu::SampleLog {
 public:
  /// `memory` is grown if need be, and can serve the next log.
  SampleLog(Demand demand, const WalkPlan& plan, const Canvas& canvas, gpukit::cuda::Kernel add,
            gpukit::cuda::Buffer<std::byte>& memory, gpukit::cuda::Stream& stream);

  const Log& view() const { return log_; }

 private:
  void add(unsigned batches) override;
  std::vector<BinPart> divide_work(unsigned batches);

  Canvas canvas_;
  gpukit::cuda::Kernel add_;
  std::size_t shared_bytes_;
  gpukit::cuda::Stream& stream_;
  Log log_{};
  gpukit::cuda::Buffer<BinPart> work_;
};

}  // namespace flambeau::cuda
