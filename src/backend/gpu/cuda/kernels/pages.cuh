// Sorts each page of a log with districts by bin, in place, which makes it a batch.

#include "backend/gpu/cuda/kernels/sort.cuh"

namespace flambeau::cuda {

KERNEL void __launch_bounds__(THREADS, 1) sort_pages(const __grid_constant__ Log log) {
  extern __shared__ uint4 shared_memory[];
  __shared__ unsigned counts[district_bins + 1];
  Batch<0>& batch = *reinterpret_cast<Batch<0>*>(shared_memory);
  static_assert(sizeof batch <= PAGE_SHARED_BYTES && STEPS % 4 == 0);
  if (threadIdx.x <= district_bins) counts[threadIdx.x] = 0;

  const Districts& districts = log.districts;
  const gpukit::Size first_quad = gpukit::Size{blockIdx.x} * (batch_size / 4) + threadIdx.x;
  uint4 records[STEPS / 4], details[STEPS / 4] = {};
  unsigned bins[STEPS / 4];
#pragma unroll
  for (int i = 0; i < STEPS / 4; ++i) {
    const gpukit::Size quad = first_quad + i * THREADS;
    records[i] = gpukit::load<gpukit::Load::streaming>(reinterpret_cast<const uint4*>(log.records) + quad);
    if constexpr (WIDE)
      details[i] = gpukit::load<gpukit::Load::streaming>(reinterpret_cast<const uint4*>(log.details) + quad);
    bins[i] = gpukit::load<gpukit::Load::streaming>(reinterpret_cast<const unsigned*>(districts.bins) + quad);
  }
  const PageOwner owner = districts.owners[blockIdx.x];
  const unsigned count = districts.filled[owner.district] - owner.ordinal * batch_size;
  __syncthreads();

  int staged = 0;
#pragma unroll
  for (int i = 0; i < STEPS; ++i) {
    if ((i / 4 * THREADS + threadIdx.x) * 4 + i % 4 >= count) continue;
    batch.stage(i, word_of(records[i / 4], i % 4), word_of(details[i / 4], i % 4), bins[i / 4] >> i % 4 * 8 & 255,
                counts);
    staged = i + 1;
  }
  __syncthreads();
  if (threadIdx.x < district_bins) {
    atomicAdd(&districts.hits[owner.district * district_bins + threadIdx.x], counts[threadIdx.x + 1]);
  }
  batch.write(log, blockIdx.x, staged, counts);
}

}  // namespace flambeau::cuda
