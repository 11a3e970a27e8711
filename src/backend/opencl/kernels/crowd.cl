// Plays many programs at once, a troop to a block.

KERNEL_OF(CROWD_THREADS)
void crowd(HISTOGRAM_PARAMETERS, const March march, __global const Troop* troops, __global const Order* orders,
           __global const uint* entries, __global const Word* words, __global const PackedLight* lights,
           __global Tally* tallies, __global Word* all_waiting) {
  __local Word registers[CROWD_REGISTERS * CROWD_THREADS];
  const Troop troop = troops[march.first_troop + get_group_id(0)];
  const uint thread = get_local_id(0);
  const int end = min(march.end_step - troop.fuse, troop.length);
  if (thread >= troop.orbits || march.first_step - troop.fuse >= end) return;
  const Histogram histogram = {HISTOGRAM_ARGUMENTS};
  Interpreter self = {orders + troop.orders, entries + troop.entries, words + troop.words, words + troop.tables,
                      registers + thread};

  __global Word* const waiting = all_waiting + get_global_id(0);
  if (march.first_step == 0) {
    start_orbit(&self, troop.seed, troop.first_orbit + thread);
  } else {
    resume_orbit(&self, &troop, waiting, march.troops * crowd_threads);
  }
  uint plotted = 0, restarts = 0;
  for (int now = march.first_step - troop.fuse; now < end; ++now) {
    uint x, y;
    const uint shade = take_step(&self, &troop, &x, &y);
    if (now < 0) continue;
    restarts += shade >> 31;
    if (weight_of(shade) == 0) continue;
    add_directly(cell_at(histogram, cell_index(grid, x, y)), amounts_of(lights[troop.lights + light_of(shade)], shade));
    ++plotted;
  }
  suspend_orbit(&self, &troop, waiting, march.troops * crowd_threads);
  add_to_total(&tallies[troop.member].plotted, plotted);
  add_to_total(&tallies[troop.member].restarts, restarts);
}
