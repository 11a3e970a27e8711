// Sorts each round's samples in shared memory before they go to the log.

namespace flambeau::cuda {

struct Shared {
  alignas(16) unsigned char batch[BINNED ? sizeof(WalkBatch) : 1];
  Route routes[HAS_DISTRICTS ? most_districts : 1];
  Commons commons;
};
static_assert(sizeof(Shared) <= FIXED_SHARED_BYTES);

KERNEL void __launch_bounds__(THREADS, BLOCKS_PER_MULTIPROCESSOR)
    walk(WALK_PARAMETERS, const __grid_constant__ Log log) {
  extern __shared__ uint4 shared_memory[];
  Shared& shared = *reinterpret_cast<Shared*>(shared_memory);
  unsigned* const counts = reinterpret_cast<unsigned*>(shared_memory) + FIXED_SHARED_BYTES / sizeof(unsigned);
  auto& batch = reinterpret_cast<WalkBatch&>(shared.batch);
  const unsigned groups = HAS_DISTRICTS ? log.districts.count : log.bins;
  for (unsigned i = threadIdx.x; BINNED && i <= groups; i += THREADS) counts[i] = 0;
  begin_block(&shared.commons, all_words);
  const Histogram histogram{HISTOGRAM};
  const Words words{WORDS(shared.commons.staged)};

  // Warps are dealt to the blocks in turn, so a wave that does not fill the device still loads it evenly.
  const unsigned orbit = (threadIdx.x / warp_size * gridDim.x + blockIdx.x) * warp_size + threadIdx.x % warp_size;
  const bool active = orbit < stretch.orbits;
  Walker walker{};
  take_up(&walker, orbit, stretch, words, saved_walkers);

  unsigned plotted = 0, restarts = 0;
  for (unsigned round = 0; round < stretch.rounds; ++round) {
    const long long first_step = stretch.first_step + round * STEPS;
    const int unplotted = static_cast<int>(min(max(-first_step, 0LL), 1LL * STEPS));
    const int count = active || REGROUPS ? static_cast<int>(min(stretch.length - first_step, 1LL * STEPS)) : 0;
    int staged = 0;
#pragma unroll 1
    for (int step = 0; step < count; ++step) {
#if REGROUPS
      regroup(&walker, active, words, &shared.commons, step & 1);
      if (!active) continue;
#endif
      unsigned cell;
      if (!take_step(&walker, step < unplotted, words, histogram, lights, &cell, &restarts)) continue;
      if constexpr (BINNED)
        batch.stage(staged, make_record(cell, walker.shade), walker.detail, cell >> HELD_BITS, counts);
      ++staged;
    }
    plotted += staged;
    if constexpr (BINNED) {
      __syncthreads();
      if constexpr (HAS_DISTRICTS) {
        deal(batch, log, staged, counts, shared.routes);
      } else {
        batch.write(log, stretch.first_batch + round * gridDim.x + blockIdx.x, staged, counts);
      }
      __syncthreads();
    }
  }
  put_down(&walker, orbit, stretch, saved_walkers);
  end_block(&shared.commons, plotted, restarts, tally);
}

}  // namespace flambeau::cuda
