// Sorts a block's batch of records. Printed before this file: THREADS and STEPS.

#include <gpukit/hints/access.hpp>

namespace flambeau::cuda {

constexpr unsigned batch_size = THREADS * STEPS;

/// It is sorted by bin, or by groups of 2^group_bits bins. `counts` has an empty entry, and then one for each group.
template <int group_bits>
struct Batch {
  GPUKIT_DEVICE static unsigned entry_of(unsigned bin) { return (bin >> group_bits) + 1; }

  /// Each thread stages its records in turn, from 0.
  GPUKIT_DEVICE void stage(int turn, unsigned record, unsigned detail, unsigned bin, unsigned* counts) {
    records[turn * THREADS + threadIdx.x] = record;
    if constexpr (WIDE) details[turn * THREADS + threadIdx.x] = detail;
    bins[turn * THREADS + threadIdx.x] = static_cast<unsigned short>(bin);
    atomicAdd(&counts[entry_of(bin)], 1);
  }

  /// Call after a barrier. It leaves each count where its run ends, and returns the total. `bins` follow their records
  /// only if groups hide them.
  GPUKIT_DEVICE unsigned sort(int staged, unsigned* counts, unsigned entries) {
    unsigned held[STEPS], held_details[STEPS];
#pragma unroll
    for (int i = 0; i < STEPS; ++i) {
      held[i] = records[i * THREADS + threadIdx.x];
      if constexpr (WIDE) held_details[i] = details[i * THREADS + threadIdx.x];
    }
    const unsigned total = start_runs(counts, entries);
    const auto put = [&](int i, unsigned bin, unsigned place) {
      records[place] = held[i];
      if constexpr (WIDE) details[place] = held_details[i];
      held[i] = place << 16 | bin;
    };

    if (const unsigned crowd_entry = crowded; crowd_entry == 0) {
#pragma unroll
      for (int i = 0; i < STEPS; ++i) {
        if (i >= staged) continue;
        const unsigned bin = bins[i * THREADS + threadIdx.x];
        put(i, bin, atomicAdd(&counts[entry_of(bin)], 1));
      }
    } else {
      // Additions to one count take turns, so the first lane that wants the crowded run takes places for all.
      const unsigned lanes_below = (1U << threadIdx.x % warp_size) - 1;
#pragma unroll
      for (int i = 0; i < STEPS; ++i) {
        const unsigned bin = bins[i * THREADS + threadIdx.x], entry = i < staged ? entry_of(bin) : 0;
        const bool joins = entry == crowd_entry;
        const unsigned crowd = __ballot_sync(~0U, joins), rank = joins ? __popc(crowd & lanes_below) : 0;
        const unsigned own = entry != 0 && rank == 0 ? atomicAdd(&counts[entry], joins ? __popc(crowd) : 1) : 0;
        const unsigned leaders = __shfl_sync(~0U, own, __ffs(crowd) - 1);
        if (entry != 0) put(i, bin, joins ? leaders + rank : own);
      }
    }
    __syncthreads();

    if constexpr (group_bits > 0) {
#pragma unroll
      for (int i = 0; i < STEPS; ++i) {
        if (i < staged) bins[held[i] >> 16] = static_cast<unsigned short>(held[i]);
      }
    }
    return total;
  }

  /// Sorts it into a batch of the log, and leaves the counts empty.
  GPUKIT_DEVICE void write(const Log& log, unsigned batch, int staged, unsigned* counts) {
    const unsigned entries = log.bins + 1, total = sort(staged, counts, entries);
    const auto copy = [&](unsigned* to, const unsigned* from, unsigned quad) {
      gpukit::store<gpukit::Store::streaming>(reinterpret_cast<uint4*>(to + gpukit::Size{batch} * batch_size) + quad,
                                              reinterpret_cast<const uint4*>(from)[quad]);
    };
    for (unsigned i = threadIdx.x; i * 4 < total; i += THREADS) {
      copy(log.records, records, i);
      if constexpr (WIDE) copy(log.details, details, i);
    }
    unsigned short* const positions = log.positions + gpukit::Size{batch} * entries;
    for (unsigned i = threadIdx.x; i < entries; i += THREADS) {
      positions[i] = static_cast<unsigned short>(counts[i]);
      counts[i] = 0;
    }
  }

  /// Turns each count into where its run starts.
  GPUKIT_DEVICE unsigned start_runs(unsigned* counts, unsigned entries) {
    if (threadIdx.x == 0) crowded = 0;
    // An odd share for each thread keeps them in different banks.
    const unsigned share = (entries + THREADS - 1) / THREADS | 1;
    const unsigned first = min(threadIdx.x * share, entries), end = min(first + share, entries);
    unsigned sum = 0, total;
#pragma unroll 1
    for (unsigned i = first; i < end; ++i) sum += counts[i];
    unsigned position = gpukit::block_exclusive_sum<THREADS>(sum, scan, total);
#pragma unroll 1
    for (unsigned i = first; i < end; ++i) {
      const unsigned count = counts[i];
      counts[i] = position;
      position += count;
      if (count > batch_size / 4) atomicMax(&crowded, i);
    }
    __syncthreads();
    return total;
  }

  alignas(16) unsigned records[batch_size];
  unsigned short bins[batch_size];
  unsigned details[WIDE ? batch_size : 1];
  unsigned crowded;  ///< An entry of the counts that has much of the batch, or 0.
  gpukit::BlockScanStorage<THREADS, unsigned> scan;
};

}  // namespace flambeau::cuda
