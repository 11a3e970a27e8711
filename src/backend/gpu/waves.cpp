#include "backend/gpu/waves.hpp"

#include <algorithm>

namespace flambeau::gpu {

Waves::Waves(const backend::Run& run, Blocks blocks)
    : run_(run),
      steps_(blocks.steps),
      count_(divide_up(run.orbits, blocks.most * blocks.threads)),
      orbits_(divide_up(run.orbits, count_)),
      blocks_(std::min(blocks.most, divide_up(orbits_, blocks.least_orbits))),
      rounds_(divide_up(run.fuse + run.length, blocks.steps)) {}

void Waves::play(SampleLog* log, const std::function<double(const Stretch&)>& launch) const {
  constexpr double seconds_per_launch = 0.05;
  constexpr std::uint64_t first_steps = 128, most_rounds = 4096;
  Stretch stretch{};
  stretch.seed = run_.seed;
  stretch.length = run_.length;
  std::uint64_t rounds_per_launch = divide_up(first_steps, steps_);
  for (std::uint64_t first = 0; first < run_.orbits; first += orbits_) {
    stretch.first_orbit = run_.first_orbit + first;
    stretch.orbits = static_cast<unsigned>(std::min(orbits_, run_.orbits - first));
    for (std::uint64_t round = 0; round < rounds_; round += stretch.rounds) {
      if (log) log->make_room(static_cast<unsigned>(blocks_));
      stretch.rounds = static_cast<unsigned>(
          std::min({rounds_per_launch, rounds_ - round, log ? log->room() / blocks_ : most_rounds}));
      stretch.first_batch = log ? log->take(static_cast<unsigned>(stretch.rounds * blocks_)) : 0;
      stretch.first_step = static_cast<Int64>(round) * steps_ - run_.fuse;
      stretch.starts = round == 0;
      const double seconds_per_round = std::max(launch(stretch), 1e-6) / stretch.rounds;
      rounds_per_launch =
          std::clamp<std::uint64_t>(static_cast<std::uint64_t>(seconds_per_launch / seconds_per_round), 1, most_rounds);
      const double wave_done = static_cast<double>(round + stretch.rounds) / static_cast<double>(rounds_);
      run_.progress((static_cast<double>(first) + wave_done * stretch.orbits) / static_cast<double>(run_.orbits));
    }
  }
  if (log) log->drain();
}

}  // namespace flambeau::gpu
