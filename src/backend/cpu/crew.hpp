#pragma once

// The threads that play one run. They stop together if one throws, as a report of progress may.

#include <atomic>
#include <cstdint>
#include <functional>

#include "backend/device.hpp"

namespace flambeau::cpu {

class Crew {
 public:
  /// The run outlives it.
  explicit Crew(const backend::Run& run) : run_(run) {}

  /// Runs `work(thread)` on each, and gives the sum of their notes.
  backend::Tally play(int threads, const std::function<void(int)>& work);
  /// Work as long as so many of the run's steps is done. It throws if the others have stopped.
  void note(int thread, std::uint64_t steps, backend::Tally tally);

 private:
  void end_report();

  const backend::Run& run_;
  std::atomic<std::uint64_t> plotted_ = 0, restarts_ = 0, steps_ = 0;
  std::atomic<bool> is_stopped_ = false;
  /// All threads wait for a report, so a caller that dwells in it has the processors to itself.
  std::atomic<bool> is_reporting_ = false;
};

}  // namespace flambeau::cpu
