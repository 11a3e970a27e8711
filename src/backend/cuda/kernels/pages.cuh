// Sorts each page of a log with districts by bin, in place, which makes it a batch.

#include "backend/cuda/kernels/sort.cuh"

namespace flambeau::cuda {

extern "C" __global__ void __launch_bounds__(threads, 1) sort_pages(const __grid_constant__ Log log) {
  extern __shared__ uint4 shared_memory[];
  __shared__ unsigned counts[district_bins + 1];
  Batch<0>& batch = *reinterpret_cast<Batch<0>*>(shared_memory);
  static_assert(sizeof batch <= page_shared_bytes && steps % 4 == 0);
  if (threadIdx.x <= district_bins) counts[threadIdx.x] = 0;

  const Districts& districts = log.districts;
  const gpukit::Size first_quad = gpukit::Size{blockIdx.x} * (batch_size / 4) + threadIdx.x;
  uint4 records[steps / 4];
  unsigned bins[steps / 4];
#pragma unroll
  for (int i = 0; i < steps / 4; ++i) {
    const gpukit::Size quad = first_quad + i * threads;
    records[i] = gpukit::load<gpukit::Load::streaming>(reinterpret_cast<const uint4*>(log.records) + quad);
    bins[i] = gpukit::load<gpukit::Load::streaming>(reinterpret_cast<const unsigned*>(districts.bins) + quad);
  }
  const PageOwner owner = districts.owners[blockIdx.x];
  const unsigned count = districts.filled[owner.district] - owner.ordinal * batch_size;
  __syncthreads();

  int staged = 0;
#pragma unroll
  for (int i = 0; i < steps; ++i) {
    if ((i / 4 * threads + threadIdx.x) * 4 + i % 4 >= count) continue;
    const uint4 quad = records[i / 4];
    const unsigned each[] = {quad.x, quad.y, quad.z, quad.w};
    batch.stage(i, each[i % 4], bins[i / 4] >> i % 4 * 8 & 255, counts);
    staged = i + 1;
  }
  __syncthreads();
  if (threadIdx.x < district_bins) {
    atomicAdd(&districts.hits[owner.district * district_bins + threadIdx.x], counts[threadIdx.x + 1]);
  }
  batch.write(log, blockIdx.x, staged, counts);
}

}  // namespace flambeau::cuda
