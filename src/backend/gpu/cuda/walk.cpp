#include "backend/gpu/cuda/walk.hpp"

#include <algorithm>

#include "backend/gpu/cuda/arguments.hpp"
#include "backend/gpu/cuda/source.hpp"

namespace flambeau::cuda {
namespace {

/// Walking sorts the batches, or with districts deals their records to pages, which are sorted before they are added.
class SampleLog final : public gpu::DeviceLog {
 public:
  SampleLog(Demand demand, const WalkPlan& plan, Queue& queue, gpu::Workspace& workspace)
      : DeviceLog(demand, batch_bytes(plan), spare_bytes(queue, workspace.scratch),
                  {queue.kernel(add_source(plan), "add_bins", {add_threads, 1, plan.add_shared_bytes()}), plan.bins,
                   8 * queue.traits().multiprocessors},
                  workspace) {
    // Each district may have a page that is not full. Positions are read four at a time, also the last.
    const std::size_t batches = capacity() + plan.districts, records = batches * plan.batch_size();
    log_.batch_size = static_cast<unsigned>(plan.batch_size());
    log_.bins = bins_in_a_batch(plan);
    log_.records = reserve<unsigned>(scratch_.records, records);
    log_.details = reserve<unsigned>(scratch_.details, plan.is_wide() ? records : 0);
    log_.positions = reserve<unsigned short>(scratch_.positions, batches * (log_.bins + 1) + 4);
    if (plan.districts == 0) return;
    sorting_ = queue.kernel(pages_source(plan), "sort_pages", {plan.threads, 1, plan.page_shared_bytes()});
    lay_out_districts(plan.districts, static_cast<unsigned>(batches));
  }

  gpu::Arguments arguments() const override { return log_; }

 private:
  static unsigned bins_in_a_batch(const WalkPlan& plan) { return plan.districts > 0 ? district_bins : plan.bins; }
  static std::size_t directory_words(unsigned districts) { return sizeof(PageOwner) / sizeof(unsigned) + districts; }

  static std::size_t batch_bytes(const WalkPlan& plan) {
    const std::size_t record_bytes = plan.record_bytes() + (plan.districts > 0 ? 1 : 0);
    return record_bytes * plan.batch_size() + sizeof(unsigned short) * (bins_in_a_batch(plan) + 1) +
           sizeof(unsigned) * directory_words(plan.districts);
  }

  static std::size_t spare_bytes(Queue& queue, const gpu::Scratch& scratch) {
    return (queue.free_memory() + scratch.records.bytes + scratch.details.bytes + scratch.entries.bytes +
            scratch.positions.bytes) /
           4;
  }

  template <class T>
  T* reserve(gpu::Buffer& buffer, std::size_t count) {
    return static_cast<T*>(queue_.reserve(buffer, count * sizeof(T)).handle);
  }

  void lay_out_districts(unsigned count, unsigned pages) {
    const std::size_t paged_words = pages * directory_words(count);
    auto* const words = reserve<unsigned>(scratch_.directory, paged_words + count * (district_bins + 1) + 1);
    Districts& districts = log_.districts;
    districts.count = count;
    districts.most_pages = pages;
    districts.bins = reserve<unsigned char>(scratch_.entries, std::size_t{pages} * log_.batch_size);
    districts.owners = reinterpret_cast<PageOwner*>(words);
    districts.pages = reinterpret_cast<unsigned*>(districts.owners + pages);
    districts.filled = words + paged_words;
    districts.used_pages = districts.filled + count;
    districts.hits = districts.used_pages + 1;
    queue_.zero(scratch_.directory);
  }

  bool has_districts() const { return log_.districts.count > 0; }

  std::vector<unsigned> from_directory(const unsigned* first, std::size_t count) const {
    return queue_.download<unsigned>(scratch_.directory, count,
                                     first - static_cast<const unsigned*>(scratch_.directory.handle));
  }

  unsigned filled(unsigned taken) override { return has_districts() ? std::min(taken, used_pages()) : taken; }
  unsigned used_pages() const { return from_directory(log_.districts.used_pages, 1).front(); }

  unsigned sort(unsigned taken) override {
    if (!has_districts()) return taken;
    const unsigned pages = used_pages();
    queue_.launch(sorting_, pages, 1, log_);
    return pages;
  }

  std::vector<double> hits(unsigned batches) override {
    if (!has_districts()) return DeviceLog::hits(batches);
    const std::vector<unsigned> counts = from_directory(log_.districts.hits, log_.districts.count * district_bins);
    return {counts.begin(), counts.end()};
  }

  void added() override {
    if (has_districts()) queue_.zero(scratch_.directory);
  }

  gpu::Kernel sorting_;
  Log log_{};
};

}  // namespace

gpu::Walk build_walk(const backend::Pass& pass, backend::Layout layout, Queue& queue, gpu::Workspace& workspace) {
  const WalkPlan plan(pass, layout, queue.hardware());
  gpu::Source source = walk_source(pass.program, plan);
  const gpu::Kernel kernel = queue.kernel(source.text, "walk", {plan.threads, 1, plan.walk_shared_bytes()});
  // A small wave keeps its blocks fairly full, because the batches of full blocks add up faster. Its blocks all
  // run at once, so every launch has them all.
  const std::size_t resident = queue.resident_blocks(kernel);
  gpu::Walk walk{.kernel = kernel,
                 .words = std::move(source.words),
                 .walker_bytes = plan.walker_bytes(),
                 .blocks = {resident, resident, plan.threads, plan.steps, plan.threads / 4},
                 .open_log = {},
                 .no_log = Log{}};
  if (!plan.binned) return walk;
  walk.open_log = [plan, &queue, &workspace](SampleLog::Demand demand) {
    return std::make_unique<SampleLog>(demand, plan, queue, workspace);
  };
  return walk;
}

}  // namespace flambeau::cuda
