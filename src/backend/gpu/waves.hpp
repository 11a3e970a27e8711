#pragma once

// Orbits run in waves of as many as the device holds at once, and a wave in stretches short enough for a desktop's
// watchdog.

#include <cstdint>
#include <functional>

#include "backend/device.hpp"
#include "backend/gpu/pace.hpp"
#include "backend/gpu/queue.hpp"
#include "backend/gpu/sample_log.hpp"

namespace flambeau::gpu {

class Waves {
 public:
  /// The run has some orbits, and outlives this.
  Waves(const backend::Run& run, Blocks blocks);

  std::uint64_t blocks() const { return blocks_; }

  /// `launch` runs a stretch, and returns the seconds that it took. `log` may be null; it ends up drained.
  void play(SampleLog* log, const std::function<double(const Stretch&)>& launch) const;

 private:
  const backend::Run& run_;
  std::uint64_t count_, orbits_, blocks_, fewest_blocks_;
};

}  // namespace flambeau::gpu
