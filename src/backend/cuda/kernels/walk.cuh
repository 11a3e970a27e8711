// Plays the chaos game, one orbit to a thread. Printed before this file: the sizes that `WalkPlan` chose, `Walker`
// with KEPT_MEMBERS, and the routines `start`, `shape_of`, `apply_xform` and `finish`.

#include <gpukit/block_scan.hpp>
#include <gpukit/hints/access.hpp>

#include "backend/cuda/kernels/plot.cuh"

namespace flambeau::cuda {

using namespace backend;
using gpukit::warp_size;

struct Shared {
  alignas(16) unsigned records[binned ? threads * steps : 1];
  unsigned short bins[binned ? threads * steps : 1];
  Word exchange[regroups ? kept_words * threads : 1];
  Word staged[staged_words > 0 ? staged_words : 1];
  unsigned shape_counts[2][warp_size];
  unsigned crowded;  ///< An entry of the counts that has much of the batch, or 0.
  gpukit::BlockScanStorage<threads, unsigned> scan;
};
static_assert(sizeof(Shared) <= fixed_shared_bytes);

template <class Visit>
GPUKIT_DEVICE void for_each_kept(Walker& walker, Visit visit) {
#define VISIT(word, Type, member) visit(word, walker.member);
  KEPT_MEMBERS(VISIT)
}

/// Trades walkers among the block's threads so that those about to run the same code sit together.
GPUKIT_DEVICE void regroup(Walker& walker, bool active, const Words& words, Shared& shared, int parity) {
  const int shape = active ? min(shape_of(&walker, words), warp_size - 1) : 0;
  const unsigned rank = active ? atomicAdd(&shared.shape_counts[parity][shape], 1) : 0;
  __syncthreads();
  const unsigned count = shared.shape_counts[parity][threadIdx.x % warp_size];
  if (threadIdx.x < warp_size) shared.shape_counts[parity ^ 1][threadIdx.x] = 0;
  const unsigned place = __shfl_sync(~0U, gpukit::warp_inclusive_sum(count) - count, shape) + rank;
  if (active) {
    for_each_kept(walker, [&]<class T>(int word, T& value) {
      reinterpret_cast<T*>(shared.exchange + word * threads)[place] = value;
    });
  }
  __syncthreads();
  for_each_kept(walker, [&]<class T>(int word, T& value) {
    value = reinterpret_cast<T*>(shared.exchange + word * threads)[threadIdx.x];
  });
}

/// Sorts the staged records by bin and writes them to the log. `counts` has an empty entry before the first bin's.
GPUKIT_DEVICE void log_batch(const Log& log, unsigned batch, int staged, Shared& shared, unsigned* counts) {
  unsigned records[steps];
#pragma unroll
  for (int i = 0; i < steps; ++i) records[i] = shared.records[i * threads + threadIdx.x];
  if (threadIdx.x == 0) shared.crowded = 0;
  __syncthreads();

  // An odd share for each thread keeps them in different banks.
  const unsigned entries = log.bins + 1, share = (entries + threads - 1) / threads | 1;
  const unsigned first = min(threadIdx.x * share, entries), end = min(first + share, entries);
  unsigned sum = 0, total;
#pragma unroll 1
  for (unsigned i = first; i < end; ++i) sum += counts[i];
  unsigned position = gpukit::block_exclusive_sum<threads>(sum, shared.scan, total);
#pragma unroll 1
  for (unsigned i = first; i < end; ++i) {
    const unsigned count = counts[i];
    counts[i] = position;
    position += count;
    if (count > threads * steps / 4) atomicMax(&shared.crowded, i);
  }
  __syncthreads();

  if (const unsigned crowded = shared.crowded; crowded == 0) {
#pragma unroll
    for (int i = 0; i < steps; ++i) {
      if (i < staged) shared.records[atomicAdd(&counts[shared.bins[i * threads + threadIdx.x]], 1)] = records[i];
    }
  } else {
    // Additions to one count take turns, so the first lane that wants the crowded bin takes places for all.
    const unsigned lanes_below = (1U << threadIdx.x % warp_size) - 1;
#pragma unroll
    for (int i = 0; i < steps; ++i) {
      const unsigned entry = i < staged ? shared.bins[i * threads + threadIdx.x] : 0;
      const unsigned crowd = __ballot_sync(~0U, entry == crowded),
                     rank = entry == crowded ? __popc(crowd & lanes_below) : 0;
      const unsigned own =
          entry != 0 && rank == 0 ? atomicAdd(&counts[entry], entry == crowded ? __popc(crowd) : 1) : 0;
      const unsigned leaders = __shfl_sync(~0U, own, __ffs(crowd) - 1);
      if (entry != 0) shared.records[entry == crowded ? leaders + rank : own] = records[i];
    }
  }
  __syncthreads();

  uint4* const quads = reinterpret_cast<uint4*>(log.records + gpukit::Size{batch} * (threads * steps));
  for (unsigned i = threadIdx.x; i * 4 < total; i += threads) {
    gpukit::store<gpukit::Store::streaming>(quads + i, reinterpret_cast<const uint4*>(shared.records)[i]);
  }
  unsigned short* const positions = log.positions + gpukit::Size{batch} * entries;
  for (unsigned i = threadIdx.x; i < entries; i += threads) {
    positions[i] = static_cast<unsigned short>(counts[i]);
    counts[i] = 0;
  }
  __syncthreads();
}

GPUKIT_DEVICE void add_to_total(unsigned long long* total, unsigned count) {
  const unsigned sum = gpukit::warp_inclusive_sum(count);
  if (threadIdx.x % warp_size == warp_size - 1 && sum != 0) atomicAdd(total, static_cast<unsigned long long>(sum));
}

extern "C" __global__ void __launch_bounds__(threads, blocks_per_multiprocessor)
    walk(const __grid_constant__ WalkArguments arguments, const __grid_constant__ FastWords fast) {
  extern __shared__ uint4 shared_memory[];
  Shared& shared = *reinterpret_cast<Shared*>(shared_memory);
  unsigned* const counts = reinterpret_cast<unsigned*>(shared_memory) + fixed_shared_bytes / sizeof(unsigned);
  const Words words{reinterpret_cast<const Word*>(fast.bytes), shared.staged,
                    static_cast<const Word*>(arguments.words)};
  for (unsigned i = threadIdx.x; i < staged_words; i += threads) shared.staged[i] = words.all[first_staged_word + i];
  for (unsigned i = threadIdx.x; binned && i <= arguments.log.bins; i += threads) counts[i] = 0;
  if (threadIdx.x < warp_size) shared.shape_counts[0][threadIdx.x] = 0;
  __syncthreads();

  // Warps are dealt to the blocks in turn, so a wave that does not fill the device still loads it evenly.
  const unsigned orbit = (threadIdx.x / warp_size * gridDim.x + blockIdx.x) * warp_size + threadIdx.x % warp_size;
  const bool active = orbit < arguments.orbits;
  const auto saved = [&](int word) {
    return static_cast<Word*>(arguments.saved_walkers) + word * gridDim.x * threads + orbit;
  };
  Walker walker{};
  if (arguments.starts) {
    const unsigned long long bits = stream_start(arguments.seed, arguments.first_orbit + orbit);
    walker.stream = {static_cast<unsigned>(bits), static_cast<unsigned>(bits >> 32)};
    walker.xform = static_cast<int>(arguments.first_orbit + orbit);
    start(&walker, words);
  } else {
    for_each_kept(walker, [&]<class T>(int word, T& value) { value = *reinterpret_cast<T*>(saved(word)); });
  }

  const Layout layout = arguments.canvas.layout;
  unsigned plotted = 0, restarts = 0;
  for (unsigned round = 0; round < arguments.rounds; ++round) {
    const long long first_step = arguments.first_step + round * steps;
    const int unplotted = static_cast<int>(min(max(-first_step, 0LL), 1LL * steps));
    const int count = active || regroups ? static_cast<int>(min(arguments.length - first_step, 1LL * steps)) : 0;
    int staged = 0;
#pragma unroll 1
    for (int step = 0; step < count; ++step) {
      if constexpr (regroups) {
        regroup(walker, active, words, shared, step & 1);
        if (!active) continue;
      }
      apply_xform(&walker, words);
      finish(&walker, words);
      if (step < unplotted) continue;
      const unsigned x = walker.column - 1U, y = walker.row - 1U, shade = walker.shade;
      restarts += shade >> 31;
      if (x >= layout.width() || y >= layout.height() || weight_of(shade) == 0) continue;
      const unsigned cell = layout.index32(x, y);
      if constexpr (binned) {
        const unsigned entry = (cell >> held_bits) + 1;
        shared.records[staged * threads + threadIdx.x] = make_record(cell, shade);
        shared.bins[staged * threads + threadIdx.x] = static_cast<unsigned short>(entry);
        atomicAdd(&counts[entry], 1);
      } else {
        add_directly(arguments.canvas, cell, shade);
      }
      ++staged;
    }
    plotted += staged;
    if constexpr (binned)
      log_batch(arguments.log, arguments.first_batch + round * gridDim.x + blockIdx.x, staged, shared, counts);
  }

  for_each_kept(walker, [&]<class T>(int word, T& value) { *reinterpret_cast<T*>(saved(word)) = value; });
  add_to_total(&arguments.tally->plotted, plotted);
  add_to_total(&arguments.tally->restarts, restarts);
}

}  // namespace flambeau::cuda
