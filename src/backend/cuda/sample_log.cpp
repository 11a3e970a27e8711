#include "backend/cuda/sample_log.hpp"

#include <algorithm>

#include "backend/cuda/modules.hpp"

namespace flambeau::cuda {
namespace {

std::size_t batch_bytes(const WalkPlan& plan) {
  return sizeof(unsigned) * plan.threads * plan.steps + sizeof(unsigned short) * (plan.bins + 1);
}

}  // namespace

SampleLog::SampleLog(Demand demand, const WalkPlan& plan, const Canvas& canvas, gpukit::cuda::Kernel add,
                     gpukit::cuda::Buffer<std::byte>& memory, gpukit::cuda::Stream& stream)
    : gpu::SampleLog(demand, batch_bytes(plan), (stream.context().free_memory() + memory.size()) / 4, canvas.layout),
      canvas_(canvas),
      add_(std::move(add)),
      shared_bytes_(plan.add_shared_bytes()),
      stream_(stream) {
  add_.set_dynamic_shared(shared_bytes_);
  // Positions are read four at a time, also the last.
  const std::size_t bytes = capacity() * batch_bytes(plan) + 4 * sizeof(unsigned short);
  if (memory.size() < bytes) {
    memory = {};
    memory = {stream.context(), bytes};
  }
  const auto batch_size = static_cast<unsigned>(plan.threads * plan.steps);
  auto* const records = reinterpret_cast<unsigned*>(memory.data());
  log_ = {records, reinterpret_cast<unsigned short*>(records + std::size_t{capacity()} * batch_size), batch_size,
          plan.bins};
}

std::vector<BinPart> SampleLog::divide_work(unsigned batches) {
  constexpr unsigned turns_per_multiprocessor = 8;
  const std::size_t sampled = std::min(batches, telling_batches), entries = log_.bins + 1;
  std::vector<unsigned short> positions(sampled * entries);
  gpukit::cuda::Buffer<unsigned short> latest(stream_.context(), positions.size());
  latest.upload({log_.positions + (batches - sampled) * entries, positions.size()}, stream_);
  latest.download(positions, stream_);
  stream_.synchronize();
  return divide_bins(positions, log_.bins, batches,
                     turns_per_multiprocessor * stream_.context().info().multiprocessors);
}

void SampleLog::add(unsigned batches) {
  if (work_.size() == 0) work_ = uploaded<BinPart>(divide_work(batches), stream_);
  add_.launch({work_.size(), add_threads, shared_bytes_}, stream_, canvas_, log_, work_.data(), batches);
}

}  // namespace flambeau::cuda
