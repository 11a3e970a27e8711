// Plays the chaos game, one orbit to a thread. Printed before this file: the sizes that `WalkPlan` chose, and what
// `gpu::walk_routines` declares.

#if REGROUPS
/// Trades walkers among the block's threads so that those about to run the same code sit together. `counts` start at
/// zero, and `next_counts` are left so.
GPUKIT_DEVICE void regroup(Walker* walker, bool active, const Words words, __local uint* counts,
                           __local uint* next_counts, __local Word* exchange) {
  const uint thread = get_local_id(0);
  const int group = active ? min(shape_of(walker, words), GROUPS - 1) : 0;
  uint place = active ? atomic_inc(counts + group) : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int before = 0; before < GROUPS - 1; ++before) place += before < group ? counts[before] : 0;
  for (uint i = thread; i < GROUPS; i += THREADS) next_counts[i] = 0;
#define GIVE(word, Type, member) ((__local Type*)(exchange + word * THREADS))[place] = walker->member;
  if (active) {
    KEPT_MEMBERS(GIVE)
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#define TAKE(word, Type, member) walker->member = ((__local Type*)(exchange + word * THREADS))[thread];
  KEPT_MEMBERS(TAKE)
}
#endif

/// Every step of every thread has a place in the log. Its entry is its bin plus one, or 0 if it plotted nothing.
KERNEL_OF(THREADS)
void walk(HISTOGRAM_PARAMETERS, const Stretch stretch, __constant Word* fast_words,
          __global const Word* restrict all_words, __global const PackedLight* restrict lights,
          __global Word* restrict saved_walkers, __global Tally* tally, __global uint* restrict records,
          __global ushort* restrict entries) {
  __local Word staged[STAGED_WORDS + 1];
  __local uint block_tally[2];
  const uint thread = get_local_id(0), block = stretch.first_block + (uint)get_group_id(0);
  const uint orbit = block * THREADS + thread;
#if REGROUPS
  __local Word exchange[KEPT_WORDS * THREADS];
  __local uint group_counts[2][32] alignas(16);
  for (uint i = thread; i < GROUPS; i += THREADS) group_counts[0][i] = 0;
#endif
  for (uint i = thread; i < STAGED_WORDS; i += THREADS) staged[i] = all_words[ROWS + i];
  if (thread == 0) block_tally[0] = block_tally[1] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  const Histogram histogram = {HISTOGRAM_ARGUMENTS};
  const Words words = {fast_words, staged, all_words};
  const bool active = orbit < stretch.orbits;
#define SAVED(word, Type) *(__global Type*)(saved_walkers + (size_t)word * stretch.wave_blocks * THREADS + orbit)
  Walker walker = {{0}};
  if (stretch.starts) {
    const Uint64 bits = stream_start(stretch.seed, stretch.first_orbit + orbit);
    walker.stream.first = (uint)bits;
    walker.stream.second = (uint)(bits >> 32);
    walker.xform = (int)(stretch.first_orbit + orbit);
    start(&walker, words);
  } else {
#define RESTORE(word, Type, member) walker.member = SAVED(word, Type);
    KEPT_MEMBERS(RESTORE)
  }

  // Steps count from the launch's first.
  const Int64 all_steps = stretch.rounds * STEPS;
  const uint fuse_end = clamp(-stretch.first_step, (Int64)0, all_steps);
  const uint orbit_end = min(stretch.length - stretch.first_step, all_steps);
  uint plotted = 0, restarts = 0;
#pragma unroll 1
  for (uint now = 0; now < (BINNED ? (uint)all_steps : orbit_end); ++now) {
#if REGROUPS
    regroup(&walker, active, words, group_counts[now & 1], group_counts[~now & 1], exchange);
#endif
    uint entry = 0, record = 0;
    if (active && now < orbit_end) {
      apply_xform(&walker, words);
      finish(&walker, words);
      const uint x = walker.column - 1U, y = walker.row - 1U, shade = now < fuse_end ? 0 : walker.shade;
      restarts += shade >> 31;
      if (contains(grid, x, y) && weight_of(shade) != 0) {
        const uint cell = cell_index(grid, x, y);
        entry = (cell >> HELD_BITS) + 1;
        record = make_record(cell, shade);
        if (!BINNED) add_directly(cell_at(histogram, cell), amounts_of(lights[light_of(shade)], shade));
        ++plotted;
      }
    }
    if (BINNED) {
      const uint batch = stretch.first_batch + now / STEPS * stretch.wave_blocks + block;
      const uint place = (batch * STEPS + now % STEPS) * THREADS + thread;
      records[place] = record;
      entries[place] = (ushort)entry;
    }
  }

#define SAVE(word, Type, member) SAVED(word, Type) = walker.member;
  KEPT_MEMBERS(SAVE)
  atomic_add(&block_tally[0], plotted);
  atomic_add(&block_tally[1], restarts);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (thread == 0) {
    add_to_total(&tally->plotted, block_tally[0]);
    add_to_total(&tally->restarts, block_tally[1]);
  }
}
