#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "backend/device.hpp"
#include "backend/gpu/queue.hpp"
#include "backend/gpu/turns.hpp"

namespace flambeau::gpu {

inline std::size_t word_bytes(Precision precision) { return precision == Precision::double_ ? 8 : 4; }

/// A block that sorts records, as kernels/tray.h has it.
struct TrayPlan {
  /// The largest that fits in `room`.
  TrayPlan(int block_threads, std::size_t room, bool is_wide, bool has_entries);
  TrayPlan() = default;

  /// In a log, with so many pockets.
  std::size_t batch_bytes(unsigned pockets) const { return (quads * slot_bytes + pockets) * sizeof(unsigned); }

  int threads = 0;
  unsigned spill_limit = 0, quads = 0;
  std::size_t slot_bytes = 0, shared_bytes = 0;
  bool keeps_entries = false;
};

/// How a pass is laid out on a device: which xforms share code, where their constants are kept, how walkers take turns,
/// and how their samples reach the histogram. No choice here changes the picture.
struct WalkPlan {
  WalkPlan(const backend::Pass& pass, backend::Layout layout, const Limits& limits);

  /// For a kernel whose blocks are small, and can stage few words. They have the same places.
  WalkPlan for_echoes(const program::Program& program) const;
  bool is_wide() const { return record == film::Record::color; }
  int echo_threads() const { return std::min(threads, 32); }
  int shelving_threads() const { return std::min(threads, 128); }
  /// What an orbit keeps from one launch to the next.
  std::size_t saved_bytes() const { return (kept_words + 1) * word_bytes(precision); }
  /// Of the tray in which walking sorts, and of the one in which a district is sorted.
  unsigned walk_pockets() const { return districts > 1 ? districts : bins; }
  unsigned sort_pockets() const { return (bins - 1) / districts + 1; }
  /// What each batch that walking makes takes in all the logs.
  std::size_t log_bytes_per_batch() const;

  Precision precision;
  film::Record record;
  Shapes shapes;
  Turns turns;
  std::size_t kept_words;                           ///< What a walker takes from one step to the next.
  std::size_t row_words = 0;                        ///< In each xform's row of constants.
  bool stages_rows = false, stages_choice = false;  ///< Whether they are copied to shared memory.
  std::size_t staged_words = 0;
  int threads = 0, warp = 0;
  std::size_t walk_shared_bytes = 0;

  bool binned = false;
  int held_bits = backend::bin_bits;  ///< A bin is as large as shared memory can hold.
  unsigned bins = 0;
  unsigned districts = 1;  ///< More if the bins are too many for a tray. Records are then sorted twice.
  TrayPlan walk_tray, sort_tray;
  int add_threads = 0;
  std::size_t staged_lights = 0, add_shared_bytes = 0;

 private:
  void stage_rows(const program::Program& program, std::size_t room);
  bool try_bins(const backend::Pass& pass, backend::Layout layout, const Limits& limits);
};

}  // namespace flambeau::gpu
