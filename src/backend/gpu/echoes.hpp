#pragma once

// A steered run goes in waves of whole batches. Each is walked, and then its hits are echoed.

#include <functional>

#include "backend/gpu/arguments.hpp"
#include "backend/gpu/pace.hpp"
#include "backend/gpu/walk_plan.hpp"
#include "backend/gpu/workspace.hpp"

namespace flambeau::gpu {

class Echoes {
 public:
  struct Kernels {
    Kernel shelve, play;
  };

  /// `arguments` are the CANVAS_PARAMETERS and WORDS_PARAMETERS. It counts samples in the workspace's tally,
  /// and takes at most the `spare_bytes` if one batch fits in those. The pass and the workspace outlive it.
  Echoes(const backend::Pass& pass, Kernels kernels, Arguments arguments, Workspace& workspace,
         std::size_t spare_bytes);

  /// The orbits that must be walked for those of a steered pass.
  static backend::Run whole_batches(const backend::Pass& pass);
  /// `walk` plays a run of at most so many `orbits`, with these LEGACY_PARAMETERS.
  void play(std::uint64_t orbits, const std::function<void(const backend::Run&, const Arguments&)>& walk);

 private:
  /// As many as fit, of those that are wanted.
  std::uint64_t affordable_batches(std::uint64_t wanted) const;
  Arguments reserve(std::uint64_t batches);
  void echo(const Arguments& legacy, std::uint64_t batches, unsigned batch_blocks,
            const std::function<void(double)>& progress);

  const backend::Pass& pass_;
  Kernels kernels_;
  Arguments arguments_;
  Queue& queue_;
  Scratch& scratch_;
  std::size_t spare_bytes_, past_bytes_;
  Batches batches_{};
  Pace pace_;
};

}  // namespace flambeau::gpu
