#pragma once

#include <vector>

#include "backend/gpu/sample_log.hpp"
#include "backend/gpu/walk_plan.hpp"
#include "backend/gpu/workspace.hpp"

namespace flambeau::gpu {

/// A log in a workspace's scratch memory. With districts there is a second, into which the first is sorted.
class DeviceLog final : public SampleLog {
 public:
  struct Kernels {
    Kernel sort, add;  ///< The first only with districts.
  };

  /// It has room for so many `batches`, and one more for each of the `blocks` that walk. `canvas` is the kernels'
  /// CANVAS_PARAMETERS. The plan and the workspace outlive it.
  DeviceLog(const WalkPlan& plan, Kernels kernels, unsigned batches, unsigned blocks, Arguments canvas,
            Workspace& workspace);

  /// What the walking kernel takes to find it, and in its place.
  Arguments arguments() const { return {first_.arguments, batches_}; }
  static Arguments none() { return {Buffer{}, Buffer{}, Buffer{}, Buffer{}, Buffer{}, 0U, 0U}; }

 private:
  struct Log {
    Arguments arguments;  ///< OUTLET_PARAMETERS, with which INLET_PARAMETERS begin.
    Buffer counts;
    unsigned capacity = 0, batch_quads = 0;
  };

  bool is_full() override;
  double add() override;

  Log open(LogBuffers& buffers, const TrayPlan& tray, unsigned capacity, unsigned districts, unsigned pockets);
  /// Gives what each bin then holds in the second log.
  std::vector<Holding> sort(const std::vector<Holding>& districts);
  void launch(const Kernel& kernel, const std::vector<Task>& tasks, const Log& from, const Arguments& more = {});

  const WalkPlan& plan_;
  Kernels kernels_;
  unsigned batches_, sort_turns_;
  Arguments canvas_;
  Queue& queue_;
  Scratch& scratch_;
  Log first_, second_;
  std::vector<unsigned> counts_;  ///< Of the first log.
};

}  // namespace flambeau::gpu
