#include "backend/cuda/sample_log.hpp"

#include <algorithm>

#include "backend/gpu/pace.hpp"

namespace flambeau::cuda {
namespace {

unsigned bins_in_a_batch(const WalkPlan& plan) { return plan.districts > 0 ? district_bins : plan.bins; }

std::size_t batch_bytes(const WalkPlan& plan) {
  const std::size_t record_bytes = sizeof(unsigned) + (plan.districts > 0 ? 1 : 0);
  return record_bytes * plan.batch_size() + sizeof(unsigned short) * (bins_in_a_batch(plan) + 1);
}

}  // namespace

SampleLog::SampleLog(Demand demand, const WalkPlan& plan, const Canvas& canvas, Modules& modules, Scratch& scratch,
                     gpukit::cuda::Stream& stream)
    : gpu::SampleLog(demand, batch_bytes(plan) + Directory::bytes_per_page(plan.districts),
                     (stream.context().free_memory() + scratch.log.size()) / 4, canvas.layout),
      plan_(plan),
      canvas_(canvas),
      add_(modules.get(stream.context(), add_source(plan).text).kernel("add")),
      scratch_(scratch),
      stream_(stream) {
  add_.set_dynamic_shared(plan.add_shared_bytes());
  // Each district may have a page that is not full. Positions are read four at a time, also the last.
  const unsigned batches = capacity() + plan.districts;
  const std::size_t records = std::size_t{batches} * plan.batch_size();
  std::byte* const memory = reserve(scratch.log, batches * batch_bytes(plan) + 4 * sizeof(unsigned short), stream);
  auto* const after_records = reinterpret_cast<unsigned char*>(memory) + records * sizeof(unsigned);
  log_.records = reinterpret_cast<unsigned*>(memory);
  log_.positions = reinterpret_cast<unsigned short*>(after_records + (plan.districts > 0 ? records : 0));
  log_.batch_size = plan.batch_size();
  log_.bins = bins_in_a_batch(plan);
  if (plan.districts == 0) return;
  log_.districts = directory_.emplace(plan.districts, batches, after_records, scratch.directory, stream).view();
  sort_pages_.emplace(modules.get(stream.context(), pages_source(plan).text).kernel("sort_pages"))
      .set_dynamic_shared(plan.page_shared_bytes());
}

unsigned SampleLog::filled(unsigned taken) { return directory_ ? std::min(taken, directory_->used_pages()) : taken; }

std::vector<double> SampleLog::sampled_hits(unsigned batches) const {
  const std::size_t sampled = std::min(batches, telling_batches), entries = log_.bins + 1;
  std::vector<unsigned short> positions(sampled * entries);
  const auto* const latest = reinterpret_cast<const std::byte*>(log_.positions + (batches - sampled) * entries);
  scratch_.log.download(std::as_writable_bytes(std::span(positions)), stream_, latest - scratch_.log.data());
  stream_.synchronize();
  return hits_by_bin(positions, log_.bins);
}

double SampleLog::add(unsigned batches, bool divides) {
  return seconds_of([&] {
    sort_and_add(batches, divides);
    stream_.synchronize();
  });
}

void SampleLog::sort_and_add(unsigned batches, bool divides) {
  if (directory_ && sort_pages_) {
    batches = directory_->used_pages();
    if (batches == 0) return;
    sort_pages_->launch({batches, plan_.threads, plan_.page_shared_bytes()}, stream_, log_);
  }
  if (divides || parts_ == 0) {
    const unsigned turns = 8 * stream_.context().info().multiprocessors;
    const std::vector<double> hits = directory_ ? directory_->hits() : sampled_hits(batches);
    const std::vector<BinPart> work = divide_bins(std::span(hits).first(plan_.bins), batches, turns);
    store(scratch_.work, work, stream_);
    parts_ = work.size();
  }
  add_.launch({parts_, add_threads, plan_.add_shared_bytes()}, stream_, canvas_, log_, scratch_.work.data(), batches);
  if (directory_) directory_->empty();
}

}  // namespace flambeau::cuda
