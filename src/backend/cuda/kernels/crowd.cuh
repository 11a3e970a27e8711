// Plays many programs at once, a troop to a block.

namespace flambeau::cuda {

extern "C" __global__ void __launch_bounds__(crowd_threads) crowd(const __grid_constant__ CrowdArguments arguments) {
  __shared__ Word registers[crowd_registers * crowd_threads];
  const Troop troop = arguments.troops[blockIdx.x];
  if (threadIdx.x >= troop.orbits) return;
  const Word* const words = static_cast<const Word*>(arguments.words);
  Interpreter self{arguments.orders + troop.orders, arguments.entries + troop.entries, words + troop.words,
                   words + troop.tables, registers + threadIdx.x};
  Canvas canvas = arguments.canvas;
  canvas.lights += troop.lights;

  start_orbit(&self, troop.seed, troop.first_orbit + threadIdx.x);
  Tally tally{};
  for (int step = -troop.fuse; step < troop.length; ++step) {
    unsigned x, y;
    const unsigned shade = take_step(&self, &troop, &x, &y);
    if (step < 0) continue;
    tally.restarts += shade >> 31;
    if (weight_of(shade) == 0) continue;
    add_directly(canvas, canvas.layout.index32(x, y), shade);
    ++tally.plotted;
  }
  atomicAdd(&arguments.tallies[troop.member].plotted, tally.plotted);
  atomicAdd(&arguments.tallies[troop.member].restarts, tally.restarts);
}

}  // namespace flambeau::cuda
