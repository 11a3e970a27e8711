#pragma once

// Orbits run in waves of as many as the device holds at once, and a wave in launches short enough for a desktop's
// watchdog. A round is the steps that make one batch.

#include <cstdint>
#include <functional>

#include "backend/device.hpp"
#include "backend/gpu/pace.hpp"
#include "backend/gpu/sample_log.hpp"

namespace flambeau::gpu {

class Waves {
 public:
  struct Blocks {
    std::uint64_t most;
    std::uint64_t fewest;  ///< In one launch, unless the wave is smaller. Fewer would be no quicker.
    int threads, steps;
    int least_orbits;  ///< A small wave is spread over as many blocks as can have so many each.
  };

  /// The run has some orbits, and outlives this.
  Waves(const backend::Run& run, Blocks blocks);

  std::uint64_t blocks() const { return blocks_; }
  SampleLog::Demand demand() const { return {blocks_, count_ * rounds_ * blocks_, run_.spare_bytes}; }

  /// `launch` runs a stretch to its end and returns the seconds that it took. `log` may be null; it ends up drained.
  void play(SampleLog* log, const std::function<double(const Stretch&)>& launch) const;

 private:
  const backend::Run& run_;
  int steps_;
  std::uint64_t count_, orbits_, blocks_, fewest_blocks_, rounds_;
};

}  // namespace flambeau::gpu
