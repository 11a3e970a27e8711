#include "backend/gpu/device_log.hpp"

#include <algorithm>
#include <utility>

#include "backend/gpu/pace.hpp"

namespace flambeau::gpu {
namespace {

/// Each task of sorting ends with a batch that is not full, and so should have several.
constexpr unsigned least_sorted_batches = 8;

}  // namespace

DeviceLog::DeviceLog(const WalkPlan& plan, Kernels kernels, unsigned batches, unsigned blocks, Arguments canvas,
                     Workspace& workspace)
    : plan_(plan),
      kernels_(std::move(kernels)),
      batches_(batches),
      sort_turns_(16 * workspace.queue.traits().multiprocessors * (1024 / std::max(plan.sort_tray.threads, 256))),
      canvas_(std::move(canvas)),
      queue_(workspace.queue),
      scratch_(workspace.scratch),
      first_(open(scratch_.first_log, plan.walk_tray, batches + blocks, 1, plan.walk_pockets())) {
  if (plan.districts == 1) return;
  // Each task needs a batch of its own. The rest are shared out.
  const std::size_t bytes = first_.capacity * (plan.log_bytes_per_batch() - plan.walk_tray.batch_bytes(plan.districts));
  const std::size_t capacity =
      bytes / plan.sort_tray.batch_bytes(plan.sort_pockets()) + 2 * std::size_t{plan.districts};
  second_ =
      open(scratch_.second_log, plan.sort_tray, static_cast<unsigned>(capacity), plan.districts, plan.sort_pockets());
}

DeviceLog::Log DeviceLog::open(LogBuffers& buffers, const TrayPlan& tray, unsigned capacity, unsigned districts,
                               unsigned pockets) {
  constexpr std::size_t word = sizeof(unsigned);
  const std::size_t quads = std::size_t{capacity} * tray.quads;
  queue_.zero(queue_.reserve(buffers.counts, divide_up(districts * (1 + std::size_t{pockets}), 4) * 4 * word));
  return {{queue_.reserve(buffers.records, 4 * word * quads),
           queue_.reserve(buffers.details, plan_.is_wide() ? 4 * word * quads : 0),
           queue_.reserve(buffers.entries, tray.keeps_entries ? word * quads : 0),
           queue_.reserve(buffers.runs, word * capacity * pockets), buffers.counts, pockets},
          buffers.counts,
          capacity,
          tray.quads};
}

bool DeviceLog::is_full() {
  counts_ = queue_.download<unsigned>(first_.counts, 1 + plan_.walk_pockets());
  return counts_.front() > batches_;
}

void DeviceLog::launch(const Kernel& kernel, const std::vector<Task>& tasks, const Log& from, const Arguments& more) {
  if (!tasks.empty())
    queue_.launch(kernel, tasks.size(), 1,
                  {canvas_, from.arguments, from.batch_quads, queue_.store(scratch_.tasks, tasks), more});
  queue_.zero(from.counts);
}

std::vector<Holding> DeviceLog::sort(const std::vector<Holding>& districts) {
  std::vector<Task> tasks =
      divide_work(districts, plan_.sort_tray.threads, sort_turns_, least_sorted_batches * plan_.sort_tray.quads);
  std::vector<unsigned> parts(districts.size()), rooms(districts.size()), firsts(districts.size());
  for (const Task& task : tasks) parts[task.pocket] = task.parts;
  std::uint64_t quads = 1;
  for (const Holding& district : districts) quads += district.quads;
  const std::uint64_t shared = second_.capacity - tasks.size() - districts.size();
  for (unsigned i = 0, first = 0; i < districts.size(); first += rooms[i] + parts[i], ++i) {
    firsts[i] = first;
    rooms[i] = 1 + static_cast<unsigned>(shared * districts[i].quads / quads);
  }
  for (Task& task : tasks) std::tie(task.target, task.room) = std::pair(firsts[task.pocket], rooms[task.pocket]);
  launch(kernels_.sort, tasks, first_, second_.arguments);

  const unsigned pockets = plan_.sort_pockets();
  const auto counts = queue_.download<unsigned>(second_.counts, districts.size() * (1 + pockets));
  std::vector<Holding> bins;
  for (unsigned district = 0; district < districts.size(); ++district) {
    for (unsigned pocket = 0; pocket < pockets; ++pocket) {
      bins.push_back({pocket, firsts[district], counts[district],
                      counts[districts.size() + district * pockets + pocket], pocket * plan_.districts + district});
    }
  }
  return bins;
}

double DeviceLog::add() {
  return seconds_of([&] {
    std::vector<Holding> holdings;
    holdings.reserve(plan_.walk_pockets());
    for (unsigned pocket = 0; pocket < plan_.walk_pockets(); ++pocket)
      holdings.push_back({pocket, 0, counts_.front(), counts_[1 + pocket], pocket});
    if (plan_.districts > 1) holdings = sort(holdings);
    // Each task also goes through all the cells of its bin.
    const unsigned turns = 8 * queue_.traits().multiprocessors * (1024 / std::max(plan_.add_threads, 256));
    launch(kernels_.add, divide_work(holdings, plan_.add_threads, turns, 2U << plan_.held_bits),
           plan_.districts > 1 ? second_ : first_);
    queue_.finish();
  });
}

}  // namespace flambeau::gpu
