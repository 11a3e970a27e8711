#include "backend/gpu/opencl/walk.hpp"

#include "backend/gpu/opencl/source.hpp"

namespace flambeau::opencl {
namespace {

class SampleLog final : public gpu::DeviceLog {
 public:
  SampleLog(Demand demand, const WalkPlan& plan, gpu::Kernel sorting, const gpu::Kernel& adding,
            gpu::Workspace& workspace)
      : DeviceLog(demand, plan.batch_bytes(), plan.log_bytes,
                  {adding, plan.bins, turns_per_unit * workspace.queue.traits().multiprocessors}, workspace),
        sorting_(std::move(sorting)),
        arguments_{
            queue_.reserve(scratch_.records, capacity() * plan.batch_size() * sizeof(unsigned)),
            queue_.reserve(scratch_.details, plan.is_wide() ? capacity() * plan.batch_size() * sizeof(unsigned) : 0),
            queue_.reserve(scratch_.entries, capacity() * plan.batch_size() * sizeof(unsigned short)),
            queue_.reserve(scratch_.positions, capacity() * sizeof(unsigned short) * (plan.bins + 1)), plan.bins} {}

  gpu::Arguments arguments() const override { return arguments_; }

 private:
  /// A compute unit runs several of the adding blocks at once.
  static constexpr unsigned turns_per_unit = 32;

  unsigned sort(unsigned taken) override {
    queue_.launch(sorting_, taken, 1, arguments_);
    return taken;
  }

  gpu::Kernel sorting_;
  gpu::Arguments arguments_;
};

}  // namespace

gpu::Walk build_walk(const backend::Pass& pass, backend::Layout layout, const Hardware& hardware,
                     gpu::Workspace& workspace) {
  gpu::Queue& queue = workspace.queue;
  const WalkPlan plan(pass, layout, hardware);
  gpu::Source source = walk_source(queue.traits().dialect, pass.program, plan);
  gpu::Walk walk{.kernel = queue.kernel(source.text, "walk", {plan.threads}),
                 .words = std::move(source.words),
                 .walker_bytes = plan.walker_bytes(),
                 .blocks = {plan.most_blocks, hardware.compute_units, plan.threads, plan.steps, plan.threads},
                 .open_log = {},
                 .no_log = {gpu::Buffer{}, gpu::Buffer{}, gpu::Buffer{}, gpu::Buffer{}, 0U}};
  if (!plan.binned) return walk;
  const std::string text = log_source(queue.traits().dialect, plan);
  walk.open_log = [plan, &workspace, sorting = queue.kernel(text, "sort_batches", {plan.sort_threads}),
                   adding = queue.kernel(text, "add_bins", {plan.add_threads})](SampleLog::Demand demand) {
    return std::make_unique<SampleLog>(demand, plan, sorting, adding, workspace);
  };
  return walk;
}

}  // namespace flambeau::opencl
