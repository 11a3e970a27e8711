#pragma once

#include "backend/opencl/programs.hpp"
#include "backend/opencl/sample_log.hpp"

namespace flambeau::opencl {

/// A pass with its kernels built.
class Walk {
 public:
  /// The pass outlives this.
  Walk(const backend::Pass& pass, backend::Layout layout, const Hardware& hardware, Programs& programs);

  backend::Tally play(const Histogram& histogram, LogMemory& log_memory, const Queue& queue) const;

 private:
  const backend::Pass& pass_;
  WalkPlan plan_;
  std::vector<expr::Word> words_;
  Kernel kernel_;
  LogKernels log_kernels_;
};

}  // namespace flambeau::opencl
