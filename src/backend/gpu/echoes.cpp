#include "backend/gpu/echoes.hpp"

#include <algorithm>
#include <cmath>

namespace flambeau::gpu {

using backend::Hit;
using backend::Run;

Echoes::Echoes(const backend::Pass& pass, Kernels kernels, Arguments arguments, Workspace& workspace,
               std::size_t spare_bytes)
    : pass_(pass),
      kernels_(std::move(kernels)),
      arguments_(std::move(arguments)),
      queue_(workspace.queue),
      scratch_(workspace.scratch),
      // Notes are counted in 32 bits.
      spare_bytes_(std::min<std::size_t>(spare_bytes, 16ULL << 30)),
      past_bytes_(divide_up(pass.program.echoing.past.size() * word_bytes(pass.run.precision), 16) * 16),
      pace_(queue_.blocks_of(kernels_.play).fewest) {
  const program::Echoing& echoing = pass.program.echoing;
  batches_.seed = pass.run.seed;
  batches_.bits = echoing.batch_bits;
  batches_.extra_bits = echoing.extra_bits;
  batches_.fuse = pass.run.fuse;
  batches_.steps = pass.run.fuse + static_cast<int>(pass.run.length);
  batches_.notes = static_cast<unsigned>(divide_up(batches_.steps, backend::note_steps));
  batches_.room = echoing.room;
  batches_.tuning = echoing.tuning;
  queue_.store(scratch_.rarities, echoing.rarities);
}

Run Echoes::whole_batches(const backend::Pass& pass) {
  const auto [first, end] = pass.program.echoing.whole_batches(pass.run.first_orbit, pass.run.orbits);
  Run run = pass.run;
  run.first_orbit = first;
  run.orbits = end - first;
  return run;
}

std::uint64_t Echoes::affordable_batches(std::uint64_t wanted) const {
  const std::size_t notes = std::size_t{batches_.notes} << batches_.bits;
  const std::size_t bytes = notes * (past_bytes_ + sizeof(Note) + sizeof(unsigned)) + batches_.room * sizeof(Hit);
  return std::max<std::uint64_t>(std::min<std::uint64_t>(wanted, spare_bytes_ / bytes), 1);
}

Arguments Echoes::reserve(std::uint64_t batches) {
  const std::size_t notes = batches * batches_.notes << batches_.bits;
  return {queue_.reserve(scratch_.pasts, notes * past_bytes_), queue_.reserve(scratch_.notes, notes * sizeof(Note)),
          queue_.reserve(scratch_.hits, batches * batches_.room * sizeof(Hit)),
          queue_.store(scratch_.hit_counts, std::vector<unsigned>(batches)), batches_};
}

void Echoes::play(std::uint64_t orbits, const std::function<void(const Run&, const Arguments&)>& walk) {
  constexpr double walking_share = 0.25;
  const Run &chosen = pass_.run, all = whole_batches(pass_);
  const std::uint64_t end = all.first_orbit + all.orbits;
  Run wave = all;
  for (; wave.first_orbit < end; wave.first_orbit += wave.orbits) {
    // Waves are of one size, since a small one takes as long to walk as a full one.
    const std::uint64_t left = divide_up(end - wave.first_orbit, std::uint64_t{1} << batches_.bits);
    const std::uint64_t batches = divide_up(left, divide_up(left, affordable_batches(orbits >> batches_.bits)));
    wave.orbits = std::min(batches << batches_.bits, end - wave.first_orbit);
    const auto within = [&](std::uint64_t orbit) {
      return static_cast<unsigned>(std::clamp(orbit, wave.first_orbit, wave.first_orbit + wave.orbits) -
                                   wave.first_orbit);
    };
    const auto report = [&](double share) {
      const double done = static_cast<double>(wave.first_orbit - all.first_orbit) + share * batches_.orbits;
      chosen.progress(done / static_cast<double>(all.orbits));
    };
    batches_.first_orbit = static_cast<unsigned>(wave.first_orbit);
    batches_.orbits = static_cast<unsigned>(wave.orbits);
    batches_.first_chosen = within(chosen.first_orbit);
    batches_.end_chosen = within(chosen.first_orbit + chosen.orbits);
    wave.progress = [&](double share) { report(walking_share * share); };
    const Arguments legacy = reserve(batches);
    walk(wave, legacy);
    const unsigned most = std::ranges::max(queue_.download<unsigned>(scratch_.hit_counts, batches));
    echo(legacy, batches, std::min(most, batches_.room),
         [&](double share) { report(std::lerp(walking_share, 1.0, share)); });
  }
}

void Echoes::echo(const Arguments& legacy, std::uint64_t batches, unsigned batch_blocks,
                  const std::function<void(double)>& progress) {
  const std::uint64_t all = batches * batch_blocks;
  if (all == 0) return;
  const std::size_t starts = batches * (pass_.program.next_xforms() * backend::quadrants + 1);
  const Arguments shelves{
      queue_.reserve(scratch_.shelved, (batches * batches_.notes << batches_.bits) * sizeof(unsigned)),
      queue_.reserve(scratch_.shelf_starts, starts * sizeof(unsigned))};
  // Waiting for it keeps its time out of the pace.
  queue_.timed(kernels_.shelve, batches, {legacy, shelves});
  for (std::uint64_t first = 0; first < all;) {
    const std::uint64_t blocks = std::min(pace_.units(), all - first);
    const Arguments more{scratch_.rarities, scratch_.tallies, static_cast<unsigned>(first), batch_blocks};
    const double seconds = queue_.timed(kernels_.play, blocks, {arguments_, legacy, shelves, more});
    first += blocks;
    if (first < all) pace_.note(blocks, seconds);
    progress(static_cast<double>(first) / static_cast<double>(all));
  }
}

}  // namespace flambeau::gpu
