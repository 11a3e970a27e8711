// Deals a walking block's records out to the pages of their districts.

#include "backend/gpu/cuda/kernels/sort.cuh"

namespace flambeau::cuda {

using WalkBatch = Batch<HAS_DISTRICTS ? district_bits : 0>;

/// The route of a run that begins at `position` in its batch, and at `start` among its district's records.
GPUKIT_DEVICE Route find_route(const Districts& districts, unsigned district, unsigned position, unsigned start,
                               unsigned count) {
  volatile unsigned* const pages = districts.pages + district * districts.most_pages;
  const unsigned first = start / batch_size, last = (start + count - 1) / batch_size, offset = start % batch_size;
  // Whoever has a page's first record opens it. Others wait for a block that is running, and that waits for none first.
  unsigned opened = 0;
  if (offset == 0 || last != first) {
    opened = atomicAdd(districts.used_pages, 1);
    districts.owners[opened] = {district, last};
    pages[last] = opened + 1;
  }
  unsigned page;
  do {
    page = pages[first];
  } while (page == 0);
  const unsigned split = position + batch_size - offset;
  return {split, (page - 1) * batch_size + offset - position, opened * batch_size - split};
}

/// Call after a barrier. It leaves the counts empty.
GPUKIT_DEVICE void deal(WalkBatch& batch, const Log& log, int staged, unsigned* counts, Route* routes) {
  static_assert(most_districts <= THREADS || !HAS_DISTRICTS);
  const Districts& districts = log.districts;
  const unsigned district = threadIdx.x, count = district < districts.count ? counts[district + 1] : 0;
  const unsigned start = count > 0 ? atomicAdd(&districts.filled[district], count) : 0;
  const unsigned total = batch.sort(staged, counts, districts.count + 1);
  if (count > 0) routes[district] = find_route(districts, district, counts[district + 1] - count, start, count);
  if (district < districts.count) counts[district + 1] = 0;
  __syncthreads();

#pragma unroll 4
  for (unsigned i = threadIdx.x; i < total; i += THREADS) {
    const unsigned bin = batch.bins[i];
    const Route route = routes[bin >> district_bits];
    const unsigned place = i + (i < route.split ? route.before : route.after);
    log.records[place] = batch.records[i];
    if constexpr (WIDE) log.details[place] = batch.details[i];
    districts.bins[place] = static_cast<unsigned char>(bin % district_bins);
  }
}

}  // namespace flambeau::cuda
