#pragma once

#include "backend/gpu/sample_log.hpp"
#include "backend/opencl/histogram.hpp"
#include "backend/opencl/walk_plan.hpp"

namespace flambeau::opencl {

struct LogKernels {
  Kernel sort, add;
};

/// It is grown if need be, and can serve the next log.
struct LogMemory {
  Buffer records, entries, positions;
};

/// All that it is given outlives it.
class SampleLog final : public gpu::SampleLog {
 public:
  SampleLog(Demand demand, const WalkPlan& plan, const LogKernels& kernels, LogMemory& memory,
            const Histogram& histogram, const Buffer& lights, const Queue& queue);

 private:
  double add(unsigned batches, bool divides) override;
  std::vector<gpu::BinPart> divide_work(unsigned batches) const;

  unsigned bins_;
  const LogKernels& kernels_;
  const LogMemory& memory_;
  const Histogram& histogram_;
  const Buffer& lights_;
  const Queue& queue_;
  Buffer work_;
};

}  // namespace flambeau::opencl
