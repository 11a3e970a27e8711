#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "backend/gpu/device_log.hpp"
#include "backend/gpu/waves.hpp"

namespace flambeau::gpu {

/// A pass with its kernels built.
struct Walk {
  Kernel kernel;
  std::vector<expr::Word> words;
  std::size_t walker_bytes;  ///< What an orbit keeps from one launch to the next.
  Waves::Blocks blocks;
  /// Empty if samples are added as they come. The kernel then takes `no_log` in place of a log's arguments.
  std::function<std::unique_ptr<DeviceLog>(SampleLog::Demand)> open_log;
  Arguments no_log;
};

/// Plays the chaos game into the histogram. The pass has some orbits.
backend::Tally play(const backend::Pass& pass, const Walk& walk, Workspace& workspace);

}  // namespace flambeau::gpu
