// Plays many programs at once, a troop to a block.

KERNEL_OF(CROWD_THREADS)
void crowd(HISTOGRAM_PARAMETERS, const uint first_troop, __global const Troop* troops, __global const Order* orders,
           __global const uint* entries, __global const Word* words, __global const PackedLight* lights,
           __global Tally* tallies) {
  __local Word registers[CROWD_REGISTERS * CROWD_THREADS];
  const Troop troop = troops[first_troop + get_group_id(0)];
  const uint thread = get_local_id(0);
  if (thread >= troop.orbits) return;
  const Histogram histogram = {HISTOGRAM_ARGUMENTS};
  Interpreter self = {orders + troop.orders, entries + troop.entries, words + troop.words, words + troop.tables,
                      registers + thread};

  start_orbit(&self, troop.seed, troop.first_orbit + thread);
  uint plotted = 0, restarts = 0;
  for (int now = -troop.fuse; now < troop.length; ++now) {
    uint x, y;
    const uint shade = take_step(&self, &troop, &x, &y);
    if (now < 0) continue;
    restarts += shade >> 31;
    if (weight_of(shade) == 0) continue;
    add_directly(cell_at(histogram, cell_index(grid, x, y)), amounts_of(lights[troop.lights + light_of(shade)], shade));
    ++plotted;
  }
  add_to_total(&tallies[troop.member].plotted, plotted);
  add_to_total(&tallies[troop.member].restarts, restarts);
}
