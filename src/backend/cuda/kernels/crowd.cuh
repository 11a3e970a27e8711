// Plays many programs at once, a troop to a block.

namespace flambeau::cuda {

extern "C" __global__ void __launch_bounds__(crowd_threads) crowd(const __grid_constant__ CrowdArguments arguments) {
  __shared__ Word registers[crowd_registers * crowd_threads];
  const March& march = arguments.march;
  const Troop troop = arguments.troops[march.first_troop + blockIdx.x];
  const int end = min(march.end_step - troop.fuse, troop.length);
  if (threadIdx.x >= troop.orbits || march.first_step - troop.fuse >= end) return;
  const Word* const words = static_cast<const Word*>(arguments.words);
  Interpreter self{arguments.orders + troop.orders, arguments.entries + troop.entries, words + troop.words,
                   words + troop.tables, registers + threadIdx.x};
  Canvas canvas = arguments.canvas;
  canvas.lights += troop.lights;

  Word* const waiting = static_cast<Word*>(arguments.waiting) + blockIdx.x * crowd_threads + threadIdx.x;
  if (march.first_step == 0) {
    start_orbit(&self, troop.seed, troop.first_orbit + threadIdx.x);
  } else {
    resume_orbit(&self, &troop, waiting, march.troops * crowd_threads);
  }
  Tally tally{};
  for (int step = march.first_step - troop.fuse; step < end; ++step) {
    unsigned x, y;
    const unsigned shade = take_step(&self, &troop, &x, &y);
    if (step < 0) continue;
    tally.restarts += shade >> 31;
    if (weight_of(shade) == 0) continue;
    add_directly(canvas, canvas.layout.index32(x, y), shade);
    ++tally.plotted;
  }
  suspend_orbit(&self, &troop, waiting, march.troops * crowd_threads);
  if (tally.plotted != 0) atomicAdd(&arguments.tallies[troop.member].plotted, tally.plotted);
  if (tally.restarts != 0) atomicAdd(&arguments.tallies[troop.member].restarts, tally.restarts);
}

}  // namespace flambeau::cuda
