// The chaos game, one orbit to a thread. Printed before this file: the sizes that `WalkPlan` chose, and what
// `walk_routines` declares.

/// A thread's part of the tally.
typedef struct Counts {
  unsigned plotted, restarts;
} Counts;

/// What a block shares.
typedef struct alignas(16) Commons {
#if BINNED
  Tray tray;
#endif
  alignas(16) Word staged[STAGED_WORDS > 0 ? STAGED_WORDS : 1];
  Word exchange[REGROUPS ? KEPT_WORDS * THREADS : 1];
  unsigned queue_counts[2][queues];
  unsigned plotted, restarts;
} Commons;

#if BINNED
#define spills_in(commons) spills_of(&(commons)->tray)
#else
#define SPILL_LIMIT 1
#define spills_in(commons) 0
#endif

#if STEERED
#define MORE_PARAMETERS , LEGACY_PARAMETERS
#else
typedef int Legacy;
#define LEGACY 0
#define MORE_PARAMETERS
#endif

/// Ends with a barrier.
GPUKIT_DEVICE void begin_block(IN_LOCAL Commons* commons, IN_GLOBAL const Word* all_words) {
#pragma unroll 1
  for (int i = thread_index(); i < STAGED_WORDS; i += THREADS) commons->staged[i] = all_words[ROWS + i];
  for (unsigned i = thread_index(); i < queues; i += THREADS) commons->queue_counts[0][i] = 0;
  if (thread_index() == 0) commons->plotted = commons->restarts = 0;
  sync_block();
}

GPUKIT_DEVICE void end_block(IN_LOCAL Commons* commons, const Counts counts, IN_GLOBAL Tally* tally) {
  atomic_add(&commons->plotted, counts.plotted);
  atomic_add(&commons->restarts, counts.restarts);
  sync_block();
  if (thread_index() == 0) {
    add_to_total(&tally->plotted, commons->plotted);
    add_to_total(&tally->restarts, commons->restarts);
  }
}

#define SAVED(word, Type) *(IN_GLOBAL Type*)(saved_walkers + (size_t)word * stretch.wave_blocks * THREADS + orbit)

/// `orbit` counts from the wave's first. Returns how many steps of the stretch are left.
GPUKIT_DEVICE int take_up(Walker* walker, unsigned orbit, const Stretch stretch, const Words words,
                          IN_GLOBAL Word* saved_walkers) {
  if (stretch.starts && !stretch.resumes) {
    const Uint64 bits = stream_start(stretch.seed, stretch.first_orbit + orbit);
    walker->stream.first = (unsigned)bits;
    walker->stream.second = (unsigned)(bits >> 32);
    walker->xform = (int)(stretch.first_orbit + orbit);
    start(walker, words);
  } else {
#define RESTORE(word, Type, member) walker->member = SAVED(word, Type);
    KEPT_MEMBERS(RESTORE)
  }
  return stretch.resumes ? SAVED(KEPT_WORDS, int) : stretch.steps;
}

GPUKIT_DEVICE void put_down(const Walker* walker, int left, unsigned orbit, const Stretch stretch,
                            IN_GLOBAL Word* saved_walkers) {
#define SAVE(word, Type, member) SAVED(word, Type) = walker->member;
  KEPT_MEMBERS(SAVE)
  SAVED(KEPT_WORDS, int) = left;
}

#if REGROUPS
/// How many walkers the queues before `end` hold. The whole block calls it.
GPUKIT_DEVICE unsigned sum_below(IN_LOCAL const unsigned* counts, unsigned end) {
  unsigned sum = 0;
#if TAKES_PTX && THREADS >= 32
  const unsigned own = sum = counts[thread_index() % queues];
#pragma unroll
  for (unsigned distance = 1; distance < queues; distance *= 2) {
    asm volatile(
        "{ .reg .pred is_there; .reg .u32 other;"
        "shfl.sync.up.b32 other|is_there, %0, %1, 0, -1; @is_there add.u32 %0, %0, other; }"
        : "+r"(sum)
        : "r"(distance));
  }
  asm volatile("shfl.sync.idx.b32 %0, %1, %2, 31, -1;" : "=r"(sum) : "r"(sum - own), "r"(end));
#else
#pragma unroll
  for (unsigned i = 0; i + 1 < queues; ++i) sum += i < end ? counts[i] : 0;
#endif
  return sum;
}

/// Trades walkers among the block's threads so that those about to run the same code sit together. `parity` is 0 at
/// first, and then alternates. It gives all threads the same count of spills.
GPUKIT_DEVICE unsigned regroup(Walker* walker, bool active, const Words words, IN_LOCAL Commons* commons,
                               unsigned parity) {
  const unsigned cue = active ? cue_of(walker, words) : 0,
                 queue = first_queue_of(cue) + (thread_index() & mask_of(cue));
  const unsigned rank = active ? atomic_add(&commons->queue_counts[parity][queue], 1U) : 0;
  sync_block();
  const unsigned spills = spills_in(commons);
  const unsigned place = sum_below(commons->queue_counts[parity], queue) + rank;
#pragma unroll
  for (unsigned i = 0; i < queues; i += THREADS) {
    if (i + thread_index() < queues) commons->queue_counts[parity ^ 1][i + thread_index()] = 0;
  }
#define GIVE(word, Type, member) ((IN_LOCAL Type*)(commons->exchange + word * THREADS))[place] = walker->member;
  if (active) {
    KEPT_MEMBERS(GIVE)
  }
  sync_block();
#define TAKE(word, Type, member) \
  walker->member = ((IN_LOCAL Type*)(commons->exchange + word * THREADS))[thread_index()];
  KEPT_MEMBERS(TAKE)
  return spills;
}
#endif

GPUKIT_DEVICE void take_step(Walker* walker, const Words words, const Histogram histogram,
                             IN_GLOBAL const PackedLight* lights, IN_LOCAL Commons* commons, Counts* counts,
                             unsigned* spills, int step, const Legacy legacy) {
#if STEERED
  take_notes(walker, step, legacy);
#endif
  apply_xform(walker, words);
  finish(walker, words);
#if STEERED
  if (!take_hit(walker, step, legacy)) return;
#endif
  const unsigned x = walker->column - 1U, y = walker->row - 1U, shade = walker->shade;
  counts->restarts += shade >> 31;
  if (!contains(histogram.grid, x, y) | (weight_of(shade) == 0)) return;
  ++counts->plotted;
  const unsigned cell = cell_index(histogram.grid, x, y);
#if BINNED
  const unsigned bin = cell >> HELD_BITS;
  const Item item = {make_record(cell, 0) + shade, (unsigned)walker->detail, DISTRICTS > 1 ? bin % DISTRICTS : bin,
                     DISTRICTS > 1 ? bin / DISTRICTS : 0};
  if (!try_pocket(&commons->tray, item)) *spills = spill(&commons->tray, item);
#elif KEEPS_NEAREST
  keep_if_nearest(cell_at(histogram, cell), walker->detail, walker->first_cargo, walker->second_cargo);
#elif STEERED
  plot_directly(cell_at(histogram, cell), lights[light_of(shade)], weight_of(shade) << legacy.batches.extra_bits,
                walker->detail, WIDE);
#else
  plot_directly(cell_at(histogram, cell), lights[light_of(shade)], weight_of(shade), walker->detail, WIDE);
#endif
}

/// It stops short of the stretch's end once the log has more than the `most_batches`.
FULL_KERNEL_OF(THREADS)
void walk(CANVAS_PARAMETERS, WORDS_PARAMETERS, IN_GLOBAL Word* RESTRICT saved_walkers, IN_GLOBAL Tally* tally,
          const Stretch stretch, OUTLET_PARAMETERS, unsigned most_batches MORE_PARAMETERS) {
  BLOCK_MEMORY(Commons, commons);
  begin_block(commons, all_words);
  Histogram histogram = {HISTOGRAM};
  // Nothing falls in it during the fuse.
  if (stretch.is_fuse) histogram.grid.columns = 0;
  const Words words = {WORDS(commons->staged)};
  const Legacy legacy = {LEGACY};

  // Warps are dealt to the blocks in turn, so a wave that does not fill the device still loads it evenly.
  const unsigned block = stretch.first_block + block_index();
  const unsigned orbit = (thread_index() / WARP * stretch.wave_blocks + block) * WARP + thread_index() % WARP;
  const bool active = orbit < stretch.orbits;
  Walker walker = {{0}};
  int left = take_up(&walker, orbit, stretch, words, saved_walkers);
  if (!REGROUPS && !active) left = 0;
  unsigned turn = 0;
  Counts counts = {0, 0};

#if BINNED
  IN_LOCAL Tray* const tray = &commons->tray;
  const Outlet outlet = {out_records,    out_details, out_entries, out_runs,    out_counts,
                         out_counts + 1, out_pockets, 0,           most_batches};
  clear_tray(tray, outlet);
  Rest rest = {0, true};
  do {
    open_batch(tray, outlet);
    clear_spills(tray, rest.spills, true, 0, 1, histogram, lights);
#endif
    // Waiting pays only if all the lanes agree on the turn.
    if (!REGROUPS) turn = 0;
#pragma unroll 1
    for (unsigned spills = 0; left > 0 && spills < SPILL_LIMIT; ++turn) {
#if REGROUPS
      spills = regroup(&walker, active, words, commons, turn % 2);
      unsigned own_spills;
      const bool steps = spills < SPILL_LIMIT;
      if (active && steps)
        take_step(&walker, words, histogram, lights, commons, &counts, &own_spills, stretch.end_step - left, legacy);
      left -= steps;
#else
    spills = spills_in(commons);
    if ((turn & mask_of(cue_of(&walker, words))) == 0) {
      take_step(&walker, words, histogram, lights, commons, &counts, &spills, stretch.end_step - left, legacy);
      --left;
    }
#endif
    }
#if BINNED
    rest = close_batch(tray, outlet);
  } while (rest.goes_on);
  clear_spills(tray, rest.spills, false, 0, 1, histogram, lights);
#endif
  put_down(&walker, left, orbit, stretch, saved_walkers);
  if (stretch.is_fuse) counts.restarts = 0;
  end_block(commons, counts, tally);
}
