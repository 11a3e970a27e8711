// Logs samples as they come. Every step of every thread has a place in the log. Its entry is its bin plus one, or 0 if
// it plotted nothing.

KERNEL_OF(THREADS)
void walk(WALK_PARAMETERS, __global uint* restrict records, __global uint* restrict details,
          __global ushort* restrict entries, __global ushort* positions, uint bins) {
  __local Commons commons;
  begin_block(&commons, all_words);
  const Histogram histogram = {HISTOGRAM};
  const Words words = {WORDS(commons.staged)};
  const uint block = stretch.first_block + block_index(), orbit = block * THREADS + thread_index();
  const bool active = orbit < stretch.orbits;
  Walker walker = {{0}};
  take_up(&walker, orbit, stretch, words, saved_walkers);

  // Steps count from the launch's first.
  const Int64 all_steps = stretch.rounds * STEPS;
  const uint fuse_end = clamp(-stretch.first_step, (Int64)0, all_steps);
  const uint orbit_end = min(stretch.length - stretch.first_step, all_steps);
  uint plotted = 0, restarts = 0;
#pragma unroll 1
  for (uint now = 0; now < (BINNED ? (uint)all_steps : orbit_end); ++now) {
#if REGROUPS
    regroup(&walker, active, words, &commons, now & 1);
#endif
    uint entry = 0, record = 0, cell;
    if (active && now < orbit_end && take_step(&walker, now < fuse_end, words, histogram, lights, &cell, &restarts)) {
      entry = (cell >> HELD_BITS) + 1;
      record = make_record(cell, walker.shade);
      ++plotted;
    }
    if (BINNED) {
      const uint batch = stretch.first_batch + now / STEPS * stretch.wave_blocks + block;
      const uint place = (batch * STEPS + now % STEPS) * THREADS + thread_index();
      records[place] = record;
      if (WIDE) details[place] = walker.detail;
      entries[place] = (ushort)entry;
    }
  }
  put_down(&walker, orbit, stretch, saved_walkers);
  end_block(&commons, plotted, restarts, tally);
}
