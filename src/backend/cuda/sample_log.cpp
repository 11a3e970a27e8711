#include "backend/cuda/sample_log.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "backend/cuda/modules.hpp"

namespace flambeau::cuda {

SampleLog::SampleLog(const WalkPlan& plan, const Canvas& canvas, gpukit::cuda::Kernel add,
                     gpukit::cuda::Buffer<std::byte>& memory, gpukit::cuda::Stream& stream, std::size_t least_batches,
                     std::size_t wanted_batches)
    : canvas_(canvas), add_(std::move(add)), shared_bytes_(plan.add_shared_bytes()), stream_(stream) {
  add_.set_dynamic_shared(shared_bytes_);
  const auto batch_size = static_cast<unsigned>(plan.threads * plan.steps);
  const std::size_t batch_bytes = batch_size * sizeof(unsigned) + (plan.bins + 1) * sizeof(unsigned short);
  // Each draining touches the whole histogram, so a log several times its size makes that cheap.
  const std::size_t useful = std::clamp<std::size_t>(4 * canvas.layout.size() * sizeof(Cell), 1ULL << 30, 4ULL << 30);
  const std::size_t spare = (stream.context().free_memory() + memory.size()) / 4;
  capacity_ =
      static_cast<unsigned>(std::max(least_batches, std::min(wanted_batches, std::min(useful, spare) / batch_bytes)));
  if (memory.size() < capacity_ * batch_bytes) {
    memory = {};
    memory = {stream.context(), capacity_ * batch_bytes};
  }
  auto* const records = reinterpret_cast<unsigned*>(memory.data());
  log_ = {records, reinterpret_cast<unsigned short*>(records + std::size_t{capacity_} * batch_size), batch_size,
          plan.bins};
}

/// Splits the bins that the latest batches hit most, so that no block is left working alone at the end.
std::vector<BinPart> SampleLog::divide_work() {
  constexpr unsigned most_samples = 32, turns_per_multiprocessor = 8, warp = 32;
  const std::size_t sampled = std::min(used_, most_samples), entries = log_.bins + 1;
  std::vector<unsigned short> positions(sampled * entries);
  gpukit::cuda::detail::copy_async(positions.data(), log_.positions + (used_ - sampled) * entries,
                                   positions.size() * sizeof(unsigned short), stream_);
  stream_.synchronize();

  std::vector<double> hits(log_.bins);
  for (std::size_t row = 0; row < positions.size(); row += entries) {
    for (std::size_t bin = 0; bin < hits.size(); ++bin) hits[bin] += positions[row + bin + 1] - positions[row + bin];
  }
  const double turns = turns_per_multiprocessor * stream_.context().info().multiprocessors;
  const double most_hits = std::max(std::accumulate(hits.begin(), hits.end(), 0.0) / turns, 1.0);
  const double most_parts = std::ceil(used_ / double{warp * warp});
  std::vector<BinPart> work;
  for (unsigned bin = 0; bin < log_.bins; ++bin) {
    const auto parts = static_cast<unsigned short>(std::clamp(std::ceil(hits[bin] / most_hits), 1.0, 8 * most_parts));
    for (unsigned short part = 0; part < parts; ++part) work.push_back({bin, part, parts});
  }
  return work;
}

void SampleLog::drain() {
  if (used_ == 0) return;
  // Where samples fall hardly changes during a pass.
  if (work_.size() == 0) work_ = uploaded<BinPart>(divide_work(), stream_);
  add_.launch({work_.size(), add_threads, shared_bytes_}, stream_, canvas_, log_, work_.data(), used_);
  used_ = 0;
}

}  // namespace flambeau::cuda
