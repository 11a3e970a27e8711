#include "backend/cpu/walk.hpp"

#include <algorithm>
#include <atomic>

#include "backend/cpu/crew.hpp"
#include "backend/cpu/denormals.hpp"
#include "backend/cpu/echo/walk.hpp"
#include "backend/cpu/group.hpp"

namespace flambeau::cpu {
namespace {

using namespace backend;

/// A number that the threads share evenly.
std::uint64_t group_count(const Pass& pass, int threads) {
  const std::uint64_t wanted = group_size_for(pass.program, 8192);
  const std::uint64_t rounds = (pass.run.orbits + wanted * threads - 1) / (wanted * threads);
  return std::min(rounds * threads, (pass.run.orbits + spare_lanes - 1) / spare_lanes);
}

template <class Real>
Tally walk_in(const Pass& pass, Histogram histogram, int most_threads) {
  const Run& run = pass.run;
  const Executables<Real> code(pass.program, run.orbits * (run.length + run.fuse));
  const std::uint64_t groups = group_count(pass, most_threads);
  const std::uint64_t group_size = (run.orbits + groups - 1) / groups;
  const int threads = static_cast<int>(std::min<std::uint64_t>(most_threads, groups));
  Plotter plotter(histogram, pass.program, is_binned(pass), threads, run);

  constexpr std::int64_t steps_between_reports = 256;
  std::atomic<std::uint64_t> next_orbit = 0;
  Crew crew(run);
  const Tally tally = crew.play(threads, [&](int thread) {
    Group<Real> group(code, pass.program.slots, group_size);
    Plotter::Pen pen(plotter);
    for (std::uint64_t first = 0; (first = next_orbit.fetch_add(group_size)) < run.orbits;) {
      const std::size_t count = std::min(group_size, run.orbits - first);
      for (std::int64_t step = -run.fuse; step < run.length;) {
        const std::int64_t steps = std::min(steps_between_reports, run.length - step);
        Tally sum{};
        {
          const FlushDenormals flush;
          if (step == -run.fuse) group.start(run.seed, run.first_orbit + first, count);
          for (const std::int64_t end = step + steps; step < end; ++step) {
            group.step();
            if (step >= 0) sum += group.plot(pass.program, histogram, pen);
          }
        }
        crew.note(thread, steps * count, sum);
      }
    }
    pen.lift();
  });
  plotter.finish();
  return tally;
}

}  // namespace

Tally walk(const Pass& pass, Histogram histogram, int threads) {
  if (pass.run.orbits == 0) return {};
  if (pass.program.is_steered()) return walk_with_echoes(pass, histogram, threads);
  return pass.run.precision == Precision::double_ ? walk_in<double>(pass, histogram, threads)
                                                  : walk_in<float>(pass, histogram, threads);
}

}  // namespace flambeau::cpu
