#include "backend/gpu/walk.hpp"

#include <array>

namespace flambeau::gpu {

backend::Tally play(const backend::Pass& pass, const Walk& walk, Workspace& workspace) {
  Queue& queue = workspace.queue;
  Scratch& scratch = workspace.scratch;
  const Waves waves(pass.run, walk.blocks);
  const std::vector<PackedLight> lights = packed(pass.program.lights);
  const Arguments canvas{workspace.histogram.arguments(), queue.store(scratch.lights, lights),
                         static_cast<unsigned>(lights.size())};
  const Arguments orbits{workspace.load(walk.words, pass.run.precision, pass.program.textures),
                         queue.reserve(scratch.walkers, walk.walker_bytes * waves.blocks() * walk.blocks.threads),
                         queue.store(scratch.tallies, std::array<backend::Tally, 1>{})};
  const std::unique_ptr<DeviceLog> log = walk.open_log ? walk.open_log(waves.demand()) : nullptr;
  if (log) log->add_to(canvas);
  waves.play(log.get(), [&](const Stretch& stretch) {
    return queue.timed(walk.kernel, stretch.blocks, {canvas, orbits, stretch, log ? log->arguments() : walk.no_log});
  });
  return queue.download<backend::Tally>(scratch.tallies, 1).front();
}

}  // namespace flambeau::gpu
