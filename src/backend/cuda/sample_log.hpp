#pragma once

#include <optional>

#include "backend/cuda/directory.hpp"
#include "backend/cuda/modules.hpp"
#include "backend/cuda/walk_plan.hpp"
#include "backend/gpu/sample_log.hpp"

namespace flambeau::cuda {

class SampleLog final : public gpu::SampleLog {
 public:
  /// The plan outlives it.
  SampleLog(Demand demand, const WalkPlan& plan, const Canvas& canvas, Modules& modules, Scratch& scratch,
            gpukit::cuda::Stream& stream);

  const Log& view() const { return log_; }

 private:
  unsigned filled(unsigned taken) override;
  double add(unsigned batches, bool divides) override;
  void sort_and_add(unsigned batches, bool divides);
  std::vector<double> sampled_hits(unsigned batches) const;

  const WalkPlan& plan_;
  Canvas canvas_;
  gpukit::cuda::Kernel add_;
  std::optional<gpukit::cuda::Kernel> sort_pages_;
  Scratch& scratch_;
  gpukit::cuda::Stream& stream_;
  Log log_{};
  std::optional<Directory> directory_;
  std::size_t parts_ = 0;
};

}  // namespace flambeau::cuda
