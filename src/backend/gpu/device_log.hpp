#pragma once

#include <vector>

#include "backend/gpu/sample_log.hpp"
#include "backend/gpu/workspace.hpp"

namespace flambeau::gpu {

/// A log in a workspace's `records`, `details`, `entries` and `positions`. Each back end has its own way to sort it.
class DeviceLog : public SampleLog {
 public:
  /// What its kernels, and the walking kernel, take to find it.
  virtual Arguments arguments() const = 0;
  /// Takes the adding kernel's CANVAS_PARAMETERS.
  void add_to(Arguments canvas) { canvas_ = std::move(canvas); }

 protected:
  struct Adding {
    Kernel kernel;
    unsigned bins;
    unsigned turns;  ///< As `divide_bins` takes them.
  };

  /// The workspace outlives it.
  DeviceLog(Demand demand, std::size_t batch_bytes, std::size_t spare_bytes, Adding adding, Workspace& workspace)
      : SampleLog(demand, batch_bytes, spare_bytes, workspace.histogram.layout()),
        queue_(workspace.queue),
        scratch_(workspace.scratch),
        adding_(std::move(adding)) {}

  /// Puts what has been taken in order of bin, if walking has not. Returns how many batches that makes.
  virtual unsigned sort(unsigned taken) = 0;
  /// In proportion to the records of each bin.
  virtual std::vector<double> hits(unsigned batches);
  /// Is told once the adding is queued.
  virtual void added() {}

  Queue& queue_;
  Scratch& scratch_;

 private:
  double add(unsigned taken, bool divides) final;

  Adding adding_;
  Arguments canvas_;
  std::size_t parts_ = 0;
};

}  // namespace flambeau::gpu
