// Plays the chaos game, one orbit to a thread. Printed before this file: the sizes that `WalkPlan` chose, `Walker`
// with KEPT_MEMBERS, and the routines `start`, `shape_of`, `apply_xform` and `finish`.

#include "backend/cuda/kernels/deal.cuh"
#include "backend/cuda/kernels/plot.cuh"

namespace flambeau::cuda {

struct Shared {
  alignas(16) unsigned char batch[binned ? sizeof(WalkBatch) : 1];
  Route routes[has_districts ? most_districts : 1];
  Word exchange[regroups ? kept_words * threads : 1];
  Word staged[staged_words > 0 ? staged_words : 1];
  unsigned shape_counts[2][warp_size];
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

GPUKIT_DEVICE void add_to_total(unsigned long long* total, unsigned count) {
  const unsigned sum = gpukit::warp_inclusive_sum(count);
  if (threadIdx.x % warp_size == warp_size - 1 && sum != 0) atomicAdd(total, static_cast<unsigned long long>(sum));
}

extern "C" __global__ void __launch_bounds__(threads, blocks_per_multiprocessor)
    walk(const __grid_constant__ WalkArguments arguments, const __grid_constant__ FastWords fast) {
  extern __shared__ uint4 shared_memory[];
  Shared& shared = *reinterpret_cast<Shared*>(shared_memory);
  unsigned* const counts = reinterpret_cast<unsigned*>(shared_memory) + fixed_shared_bytes / sizeof(unsigned);
  auto& batch = reinterpret_cast<WalkBatch&>(shared.batch);
  const Log& log = arguments.log;
  const Words words{reinterpret_cast<const Word*>(fast.bytes), shared.staged,
                    static_cast<const Word*>(arguments.words)};
  for (unsigned i = threadIdx.x; i < staged_words; i += threads) shared.staged[i] = words.all[first_staged_word + i];
  const unsigned groups = has_districts ? log.districts.count : log.bins;
  for (unsigned i = threadIdx.x; binned && i <= groups; i += threads) counts[i] = 0;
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
        batch.stage(staged, make_record(cell, shade), cell >> held_bits, counts);
      } else {
        add_directly(arguments.canvas, cell, shade);
      }
      ++staged;
    }
    plotted += staged;
    if constexpr (binned) {
      __syncthreads();
      if constexpr (has_districts) {
        deal(batch, log, staged, counts, shared.routes);
      } else {
        batch.write(log, arguments.first_batch + round * gridDim.x + blockIdx.x, staged, counts);
      }
      __syncthreads();
    }
  }

  for_each_kept(walker, [&]<class T>(int word, T& value) { *reinterpret_cast<T*>(saved(word)) = value; });
  add_to_total(&arguments.tally->plotted, plotted);
  add_to_total(&arguments.tally->restarts, restarts);
}

}  // namespace flambeau::cuda
