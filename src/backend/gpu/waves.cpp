#include "backend/gpu/waves.hpp"

#include <algorithm>
#include <utility>

namespace flambeau::gpu {
namespace {

/// Launches a stretch until it has not been stopped by a full log. Returns the seconds that all that walking took.
double play_out(Stretch stretch, SampleLog* log, const std::function<double(const Stretch&)>& launch) {
  for (double total = 0;; stretch.resumes = true) {
    const double seconds = launch(stretch);
    total += seconds;
    if (log == nullptr || !log->note_walking(seconds)) return total;
  }
}

}  // namespace

Waves::Waves(const backend::Run& run, Blocks blocks)
    : run_(run),
      count_(divide_up(run.orbits, blocks.most * blocks.threads)),
      orbits_(divide_up(run.orbits, count_)),
      // A small wave is spread out, though not so far that a block has too few warps to be kept busy.
      blocks_(std::clamp(std::min(blocks.fewest, divide_up(orbits_, divide_up(blocks.threads, 4))),
                         divide_up(orbits_, blocks.threads), blocks.most)),
      fewest_blocks_(std::min(blocks.fewest, blocks_)) {}

void Waves::play(SampleLog* log, const std::function<double(const Stretch&)>& launch) const {
  constexpr std::uint64_t fewest_steps = 128, most_steps = 1 << 17;
  Stretch stretch{};
  stretch.seed = run_.seed;
  stretch.wave_blocks = static_cast<unsigned>(blocks_);
  // Its unit is one step of one block.
  Pace pace(fewest_blocks_ * fewest_steps);
  const auto units = [&] {
    return pace.units(log ? std::min(seconds_per_launch, log->patience()) : seconds_per_launch);
  };
  const std::uint64_t fuse = run_.fuse, all_steps = fuse + run_.length;
  for (std::uint64_t first = 0; first < run_.orbits; first += orbits_) {
    stretch.first_orbit = run_.first_orbit + first;
    stretch.orbits = static_cast<unsigned>(std::min(orbits_, run_.orbits - first));
    for (std::uint64_t done = 0; done < all_steps;) {
      const std::uint64_t timely = std::clamp(units() / blocks_, fewest_steps, most_steps);
      stretch.starts = done == 0;
      stretch.is_fuse = done < fuse;
      stretch.steps = static_cast<int>(std::min(timely, (stretch.is_fuse ? fuse : all_steps) - done));
      done += stretch.steps;
      stretch.end_step = static_cast<int>(done);
      for (stretch.first_block = 0; stretch.first_block < blocks_; stretch.first_block += stretch.blocks) {
        stretch.blocks = static_cast<unsigned>(std::min(units() / fewest_steps, blocks_ - stretch.first_block));
        const double seconds = play_out(stretch, log, launch);
        // The fuse is quicker than the rest may be, and a few steps take mostly the time of launching them.
        if (!stretch.is_fuse &&
            std::cmp_greater_equal(stretch.steps, std::min<std::uint64_t>(fewest_steps, run_.length)))
          pace.note(std::uint64_t{stretch.blocks} * stretch.steps, seconds);
      }
      const double wave_done = static_cast<double>(done) / static_cast<double>(all_steps);
      run_.progress((static_cast<double>(first) + wave_done * stretch.orbits) / static_cast<double>(run_.orbits));
    }
  }
  if (log) log->drain();
}

}  // namespace flambeau::gpu
