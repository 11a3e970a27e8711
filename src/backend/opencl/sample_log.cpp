#include "backend/opencl/sample_log.hpp"

#include <algorithm>

#include "backend/gpu/pace.hpp"

namespace flambeau::opencl {

SampleLog::SampleLog(Demand demand, const WalkPlan& plan, const LogKernels& kernels, LogMemory& memory,
                     const Histogram& histogram, const Buffer& lights, const Queue& queue)
    : gpu::SampleLog(demand, plan.batch_bytes(), plan.log_bytes, histogram.layout()),
      bins_(plan.bins),
      kernels_(kernels),
      memory_(memory),
      histogram_(histogram),
      lights_(lights),
      queue_(queue) {
  const auto grow = [&](Buffer& buffer, std::size_t batch_bytes) {
    if (buffer.bytes >= capacity() * batch_bytes) return;
    buffer = {};
    buffer = queue.allocate(capacity() * batch_bytes);
  };
  grow(memory.records, plan.batch_size() * sizeof(unsigned));
  grow(memory.entries, plan.batch_size() * sizeof(unsigned short));
  grow(memory.positions, (bins_ + 1) * sizeof(unsigned short));
}

std::vector<gpu::BinPart> SampleLog::divide_work(unsigned batches) const {
  // A compute unit runs several of these blocks at once.
  constexpr unsigned turns_per_unit = 32;
  const std::size_t sampled = std::min(batches, gpu::telling_batches), entries = bins_ + 1;
  std::vector<unsigned short> positions(sampled * entries);
  queue_.download(memory_.positions, std::span(positions), (batches - sampled) * entries);
  return gpu::divide_bins(gpu::hits_by_bin(positions, bins_), batches,
                          turns_per_unit * queue_.hardware().compute_units);
}

double SampleLog::add(unsigned batches, bool divides) {
  return gpu::seconds_of([&] {
    queue_.launch(kernels_.sort, {std::size_t{batches} * kernels_.sort.threads}, memory_.records, memory_.entries,
                  memory_.positions, bins_);
    if (divides) work_ = queue_.upload(divide_work(batches));
    queue_.launch(kernels_.add, {work_.bytes / sizeof(gpu::BinPart) * kernels_.add.threads}, histogram_.slabs(),
                  histogram_.grid(), memory_.records, memory_.positions, bins_, batches, work_, lights_,
                  static_cast<unsigned>(lights_.bytes / sizeof(gpu::PackedLight)));
    queue_.finish();
  });
}

}  // namespace flambeau::opencl
