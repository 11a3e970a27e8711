#pragma once

// Samples wait in a log, in batches. A batch holds what one block plotted in a few steps. Once in order of bin it has a
// row of `bins + 1` positions: bin b's records run from position b to position b + 1.

#include <cstddef>
#include <span>
#include <vector>

#include "backend/gpu/arguments.hpp"
#include "film/histogram.hpp"
#include "program/program.hpp"

namespace flambeau::gpu {

/// How full a log is. A `DeviceLog` has the memory, and does the adding.
///
/// The time to sort and add samples goes with the time that they took to make. So that it is short enough for a
/// desktop's watchdog, the log is also drained after so much walking, however much room is left.
class SampleLog {
 public:
  struct Demand {
    std::size_t least_batches, wanted_batches, most_bytes;
  };

  virtual ~SampleLog() = default;

  unsigned capacity() const { return capacity_; }
  unsigned room() const { return capacity_ - used_; }
  /// Reserves the next batches and returns the first.
  unsigned take(unsigned batches) { return (used_ += batches) - batches; }
  /// The seconds of walking that it waits for, judged from the last draining.
  double patience() const { return patience_; }
  void note_walking(double seconds) { walked_ += seconds; }
  /// Drains it if it has no room for so many more, or has waited enough.
  void make_room(unsigned batches);
  /// Adds all that has been taken, which makes room again.
  void drain();

 protected:
  /// Has room for the wanted batches if `spare_bytes` and `most_bytes` allow it, and for the least in any case.
  SampleLog(Demand demand, std::size_t batch_bytes, std::size_t spare_bytes, backend::Layout layout);

  /// The room that the `taken` batches need, which is less in a log that packs their records.
  virtual unsigned filled(unsigned taken) { return taken; }
  /// Returns the seconds that it took. It `divides` the bins among blocks afresh, or keeps the last division.
  virtual double add(unsigned batches, bool divides) = 0;

 private:
  unsigned capacity_, used_ = 0, divided_for_ = 0;
  double patience_ = 0.02, walked_ = 0;
};

/// Splits the bins that are hit most, so that no block is left working alone at the end. `turns` is how many blocks of
/// equal work would keep the device busy.
std::vector<BinPart> divide_bins(std::span<const double> hits, unsigned batches, unsigned turns);

std::vector<PackedLight> packed(std::span<const program::Light> lights);

}  // namespace flambeau::gpu
