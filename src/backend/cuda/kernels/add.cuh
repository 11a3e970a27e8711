// Adds the log up, a bin to a block, in shared memory. Printed before this file: `held_bits`.

#include <gpukit/block_scan.hpp>
#include <gpukit/hints/access.hpp>

namespace flambeau::cuda {

using namespace backend;
using gpukit::warp_size;

constexpr unsigned held_cells = 1U << held_bits, plane = held_cells + plane_gap;

/// The low 32 bits of a bin's sums. The rare carry goes straight to the histogram.
struct HeldBin {
  GPUKIT_DEVICE void add(unsigned record) const {
    const PackedLight light = lights[light_of(record)];
    const unsigned cell = cell_of(record) % held_cells, weight = weight_of(record);
    const unsigned channels[] = {light.red_green & 0xFFFF, light.red_green >> 16, light.blue_hits & 0xFFFF,
                                 light.blue_hits >> 16};
    unsigned amounts[4], before[4];
#pragma unroll
    for (int c = 0; c < 4; ++c) {
      amounts[c] = channels[c] * weight >> 8;
      before[c] = atomicAdd(&sums[c * plane + cell], amounts[c]);
    }
    // An amount has 16 bits, so only a sum that is nearly full can carry.
    if (max(max(before[0], before[1]), max(before[2], before[3])) < 0xFFFF0000U) return;
#pragma unroll
    for (int c = 0; c < 4; ++c) {
      if (before[c] + amounts[c] < before[c]) atomicAdd(&cells[cell].channels[c], 1ULL << 32);
    }
  }

  unsigned* sums;
  const PackedLight* lights;
  Cell* cells;
};

/// Four records of a run. Those from `first` up to `end` belong to it.
struct Quad {
  uint4 records;
  int first, end;
};

/// A bin's runs in 32 batches, a lane for each. Runs are short and uneven, so their quads are dealt out afresh.
class Runs {
 public:
  GPUKIT_DEVICE Runs(const Log& log, unsigned first_batch, unsigned bounds)
      : log_(log), first_batch_(first_batch), bounds_(bounds) {
    const unsigned first = bounds & 0xFFFF, end = bounds >> 16;
    const unsigned quads = end > first ? (end + 3) / 4 - first / 4 : 0;
    quads_so_far_ = gpukit::warp_inclusive_sum(quads);
    offset_ = first / 4 - (quads_so_far_ - quads);
    total = __shfl_sync(~0U, quads_so_far_, warp_size - 1);
  }

  /// The whole warp calls it. An index past the total gives an empty quad.
  GPUKIT_DEVICE Quad fetch(unsigned index) const {
    int owner = 0;
#pragma unroll
    for (int jump = warp_size / 2; jump > 0; jump /= 2) {
      if (__shfl_sync(~0U, quads_so_far_, owner + jump - 1) <= index) owner += jump;
    }
    const int at = 4 * static_cast<int>(__shfl_sync(~0U, offset_, owner) + index);
    const unsigned bounds = __shfl_sync(~0U, bounds_, owner);
    if (index >= total) return {};
    const unsigned* const source = log_.records + gpukit::Size{first_batch_ + owner} * log_.batch_size + at;
    return {gpukit::load<gpukit::Load::read_only>(reinterpret_cast<const uint4*>(source)),
            static_cast<int>(bounds & 0xFFFF) - at, static_cast<int>(bounds >> 16) - at};
  }

  unsigned total;

 private:
  const Log& log_;
  unsigned first_batch_, bounds_, quads_so_far_, offset_;
};

extern "C" __global__ void __launch_bounds__(add_threads, 1)
    add(const __grid_constant__ Canvas canvas, const __grid_constant__ Log log, const BinPart* work, unsigned batches) {
  extern __shared__ uint4 shared_memory[];
  unsigned* const sums = reinterpret_cast<unsigned*>(shared_memory);
  PackedLight* const lights = reinterpret_cast<PackedLight*>(sums + 4 * plane);
  for (unsigned i = threadIdx.x; i < plane; i += add_threads) shared_memory[i] = {};
  for (unsigned i = threadIdx.x; i < canvas.light_count; i += add_threads) lights[i] = canvas.lights[i];
  __syncthreads();

  const BinPart mine = work[blockIdx.x];
  const HeldBin bin{sums, lights, canvas.cells + (gpukit::Size{mine.bin} << held_bits)};
  const unsigned lane = threadIdx.x % warp_size;
  const auto bounds_in = [&](unsigned batch) {
    if (batch >= batches) return 0U;
    const unsigned short* const position = log.positions + gpukit::Size{batch} * (log.bins + 1) + mine.bin;
    return __ldg(position) | static_cast<unsigned>(__ldg(position + 1)) << 16;
  };
  // Each load is started one turn before it is used.
  const unsigned stride = mine.parts * add_threads;
  unsigned batch = (threadIdx.x / warp_size * mine.parts + mine.part) * warp_size;
  for (unsigned bounds = bounds_in(batch + lane); batch < batches; batch += stride) {
    const Runs runs(log, batch, bounds);
    bounds = bounds_in(batch + stride + lane);
    if (runs.total == 0) continue;
    Quad next = runs.fetch(lane);
    for (unsigned done = 0; done < runs.total; done += warp_size) {
      const Quad quad = next;
      if (done + warp_size < runs.total) next = runs.fetch(done + warp_size + lane);
      const unsigned records[] = {quad.records.x, quad.records.y, quad.records.z, quad.records.w};
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        if (i >= quad.first && i < quad.end) bin.add(records[i]);
      }
    }
  }
  __syncthreads();

  for (unsigned i = threadIdx.x; i < 4 * held_cells; i += add_threads) {
    const unsigned sum = sums[i % 4 * plane + i / 4];
    if (sum != 0) atomicAdd(&bin.cells[i / 4].channels[i % 4], static_cast<unsigned long long>(sum));
  }
}

}  // namespace flambeau::cuda
