#pragma once

#include <string>
#include <vector>

#include "backend/gpu/device_log.hpp"
#include "backend/gpu/echoes.hpp"

namespace flambeau::gpu {

/// A pass with its kernels built.
class Walk {
 public:
  /// The pass and the queue outlive it.
  Walk(const backend::Pass& pass, backend::Layout layout, const Limits& limits, Queue& queue);

  /// What the constructor would build.
  static std::vector<std::string> texts(const backend::Pass& pass, backend::Layout layout, const Limits& limits,
                                        const Dialect& dialect);

  /// Plays the chaos game into the histogram. The pass has some orbits.
  backend::Tally play(Workspace& workspace) const;

 private:
  /// The most that the log may take, and likewise the echoes.
  std::size_t spare_bytes(Workspace& workspace) const;
  std::size_t affordable_batches(Workspace& workspace) const;

  const backend::Pass& pass_;
  WalkPlan plan_;
  std::vector<expr::Word> words_;
  Kernel kernel_;
  Echoes::Kernels echo_kernels_;
  DeviceLog::Kernels log_kernels_;
};

}  // namespace flambeau::gpu
