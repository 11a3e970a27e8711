#include "backend/gpu/waves.hpp"

#include <algorithm>

namespace flambeau::gpu {

Waves::Waves(const backend::Run& run, Blocks blocks)
    : run_(run),
      steps_(blocks.steps),
      count_(divide_up(run.orbits, blocks.most * blocks.threads)),
      orbits_(divide_up(run.orbits, count_)),
      blocks_(std::min(blocks.most, divide_up(orbits_, blocks.least_orbits))),
      fewest_blocks_(std::min(blocks.fewest, blocks_)),
      rounds_(divide_up(run.fuse + run.length, blocks.steps)) {}

void Waves::play(SampleLog* log, const std::function<double(const Stretch&)>& launch) const {
  constexpr std::uint64_t most_rounds = 4096;
  Stretch stretch{};
  stretch.seed = run_.seed;
  stretch.length = run_.length;
  stretch.wave_blocks = static_cast<unsigned>(blocks_);
  // Its unit is one round of one block.
  Pace pace(fewest_blocks_);
  const auto units = [&] {
    return pace.units(log ? std::min(seconds_per_launch, log->patience()) : seconds_per_launch);
  };
  for (std::uint64_t first = 0; first < run_.orbits; first += orbits_) {
    stretch.first_orbit = run_.first_orbit + first;
    stretch.orbits = static_cast<unsigned>(std::min(orbits_, run_.orbits - first));
    for (std::uint64_t round = 0; round < rounds_; round += stretch.rounds) {
      if (log) log->make_room(static_cast<unsigned>(blocks_));
      const std::uint64_t timely = std::clamp<std::uint64_t>(units() / blocks_, 1, most_rounds);
      stretch.rounds = static_cast<unsigned>(std::min({timely, rounds_ - round, log ? log->room() / blocks_ : timely}));
      stretch.first_batch = log ? log->take(static_cast<unsigned>(stretch.rounds * blocks_)) : 0;
      stretch.first_step = static_cast<Int64>(round) * steps_ - run_.fuse;
      stretch.starts = round == 0;
      for (stretch.first_block = 0; stretch.first_block < blocks_; stretch.first_block += stretch.blocks) {
        stretch.blocks = static_cast<unsigned>(std::min(units(), blocks_ - stretch.first_block));
        const double seconds = launch(stretch);
        pace.note(std::uint64_t{stretch.rounds} * stretch.blocks, seconds);
        if (log) log->note_walking(seconds);
      }
      const double wave_done = static_cast<double>(round + stretch.rounds) / static_cast<double>(rounds_);
      run_.progress((static_cast<double>(first) + wave_done * stretch.orbits) / static_cast<double>(run_.orbits));
    }
  }
  if (log) log->drain();
}

}  // namespace flambeau::gpu
