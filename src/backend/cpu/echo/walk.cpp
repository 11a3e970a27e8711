#include "backend/cpu/echo/walk.hpp"

#include <algorithm>
#include <cmath>

#include "backend/cpu/crew.hpp"
#include "backend/cpu/denormals.hpp"
#include "backend/cpu/echo/dealer.hpp"
#include "backend/cpu/echo/echoer.hpp"
#include "backend/cpu/echo/sprinkler.hpp"

namespace flambeau::cpu {
namespace {

using namespace backend;

template <class Real>
class Player {
 public:
  Player(const Pass& pass, const EchoCode<Real>& code, Histogram histogram, Plotter& plotter, std::size_t most_batches)
      : pass_(pass),
        histogram_(histogram),
        is_binned_(plotter.is_binned()),
        flock_(pass, code.walking, most_batches),
        echoer_(pass, code, flock_, pass.program.echoing.tuning.keeps_quadrant),
        pen_(plotter),
        sprinkler_(plotter, pass.program, histogram.layout()) {}

  /// `note` is given the share that is done, and what that added to the tally.
  void play(std::uint64_t first_orbit, std::size_t orbits, const auto& note) {
    constexpr double walking_share = 0.25;
    constexpr int steps_between_notes = 256;
    for (int step = 0; step < flock_.steps();) {
      Tally sum{};
      {
        const FlushDenormals flush;
        if (step == 0) flock_.start(first_orbit, orbits);
        for (const int end = std::min(step + steps_between_notes, flock_.steps()); step < end; ++step) {
          if (flock_.step(histogram_.layout())) sum += plot_others();
        }
      }
      note(walking_share * step / flock_.steps(), sum);
    }
    for (std::size_t batch = 0; batch < flock_.batches(); ++batch) {
      echoer_.turn_to(batch);
      const std::size_t hits = flock_.hits(batch).size();
      std::size_t next = 0;
      do {
        const Tally sum = echo_some(batch, next);
        const double done = static_cast<double>(batch) + static_cast<double>(next + 1) / static_cast<double>(hits + 1);
        note(std::lerp(walking_share, 1.0, done / static_cast<double>(flock_.batches())), sum);
      } while (next < hits);
    }
  }

  void lift() {
    pen_.lift();
    sprinkler_.lift();
  }

 private:
  Tally plot_others() {
    return is_binned_ ? flock_.group().plot(pass_.program, histogram_, pen_)
                      : flock_.group().plot(pass_.program, histogram_, sprinkler_);
  }

  Tally echo_some(std::size_t batch, std::size_t& next) {
    constexpr std::size_t work_between_notes = 1 << 19;
    const program::Program& program = pass_.program;
    const Tuning tuning = tuning_for(program.echoing.tuning, flock_.all_hits(batch));
    const std::span<const Hit> hits = flock_.hits(batch);
    const bool has_room = flock_.all_hits(batch) <= program.echoing.room;
    const FlushDenormals flush;
    Tally sum{};
    for (std::size_t work = 0; next < hits.size() && work < work_between_notes; ++next) {
      const Hit& hit = hits[next];
      if (has_room) {
        const Theme& theme = echoer_.play(hits, next, tuning);
        work += theme.probing + theme.echo.work;
      } else {
        echoer_.leave(hit);
      }
      sum.plotted += sprinkler_.share(echoer_.samples(), seed_of(hit, ~pass_.run.seed));
    }
    return sum;
  }

  const Pass& pass_;
  Histogram histogram_;
  bool is_binned_;
  Flock<Real> flock_;
  Echoer<Real> echoer_;
  Plotter::Pen pen_;
  Sprinkler sprinkler_;
};

template <class Real>
Tally walk_in(const Pass& pass, Histogram histogram, int most_threads) {
  const EchoCode<Real> code(pass.program);
  Dealer dealer(pass, most_threads);
  const int threads = dealer.useful_threads();
  Plotter plotter(histogram, pass.program, is_binned(pass), threads, pass.run);
  Crew crew(pass.run);
  const Tally tally = crew.play(threads, [&](int thread) {
    Player<Real> player(pass, code, histogram, plotter, dealer.most_batches());
    for (auto part = dealer.take(); part.second > 0; part = dealer.take()) {
      const auto steps = static_cast<double>(part.second * (pass.run.length + pass.run.fuse));
      std::uint64_t noted = 0;
      player.play(part.first, part.second, [&](double share, Tally more) {
        const auto done = static_cast<std::uint64_t>(share * steps);
        crew.note(thread, done - std::exchange(noted, done), more);
      });
    }
    player.lift();
  });
  plotter.finish();
  return tally;
}

}  // namespace

Tally walk_with_echoes(const Pass& pass, Histogram histogram, int threads) {
  return pass.run.precision == Precision::double_ ? walk_in<double>(pass, histogram, threads)
                                                  : walk_in<float>(pass, histogram, threads);
}

}  // namespace flambeau::cpu
