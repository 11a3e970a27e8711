#pragma once

// Samples wait in a log, in batches. A batch is a copy of one block's tray, and has a run of records for each pocket.

#include <span>
#include <vector>

#include "backend/gpu/arguments.hpp"
#include "program/program.hpp"

namespace flambeau::gpu {

/// When a log is drained. A `DeviceLog` has the memory, and does the adding.
///
/// The time to sort and add samples goes with the time that they took to make. So that it is short enough for a
/// desktop's watchdog, the log is also drained after so much walking, however much room is left.
class SampleLog {
 public:
  virtual ~SampleLog() = default;

  /// The seconds of walking that it waits for, judged from the last draining.
  double patience() const { return patience_; }
  /// Is told after each launch, and drains if it is due. Returns whether the launch may have stopped for want of room.
  bool note_walking(double seconds);
  /// Adds all that it holds, which makes room again.
  void drain();

 protected:
  virtual bool is_full() = 0;
  /// Comes after `is_full`, with no walking between. Returns the seconds that it took.
  virtual double add() = 0;

 private:
  double patience_ = 0.02, walked_ = 0;
  bool has_samples_ = false;
};

/// Some batches of a log, and what one pocket holds in them all.
struct Holding {
  unsigned pocket, first_batch, batches, quads;
  unsigned target;  ///< As a task's.
};

/// Splits the larger holdings, so that no block of so many `threads` is left working alone at the end. `turns` is how
/// many blocks of equal work would keep the device busy. The largest tasks come first.
std::vector<Task> divide_work(std::span<const Holding> holdings, unsigned threads, unsigned turns,
                              unsigned least_quads);

std::vector<PackedLight> packed(std::span<const program::Light> lights);

}  // namespace flambeau::gpu
