#pragma once

// Repeats a hit's last moves on other pasts. All lanes run the same xform, so nothing is chosen or sorted.

#include <algorithm>
#include <array>
#include <vector>

#include "backend/cpu/echo/pasts.hpp"
#include "backend/cpu/echo/recall.hpp"
#include "program/steering.hpp"

namespace flambeau::cpu {

/// Threads may share it.
template <class Real>
struct EchoCode {
  /// The program outlives it.
  explicit EchoCode(const program::Program& program)
      : walking(program, always), recall(compiled(program.echoing.recall)), land(compiled(program.echoing.land)) {
    const auto reads_fresh = [&](const expr::Routine& routine) {
      return expr::reads(routine, program.echoing.fresh());
    };
    for (std::size_t xform = 0; xform < program.xforms.size(); ++xform) {
      const expr::Routine routine = program::onward(program, xform);
      onward.push_back(compiled(routine));
      draws.push_back(reads_fresh(routine) || reads_fresh(program.xforms[xform]));
    }
    landing_draws = reads_fresh(program.echoing.land);
  }

  Executables<Real> walking;
  Executable<Real> recall, land;
  std::vector<Executable<Real>> onward;
  std::vector<std::uint8_t> draws;
  bool landing_draws = false;

 private:
  static constexpr std::uint64_t always = ~std::uint64_t{0};

  Executable<Real> compiled(const expr::Routine& routine) const {
    return quickest<Real>(routine, walking.tables, walking.textures, always);
  }
};

template <class Real>
class Echoer {
 public:
  /// All three outlive it.
  Echoer(const backend::Pass& pass, const EchoCode<Real>& code, const Flock<Real>& flock)
      : pass_(pass),
        echoing_(pass.program.echoing),
        code_(code),
        flock_(flock),
        pasts_(pass),
        machine_(code.walking.tables, code.walking.textures),
        recall_(pass.program, code.recall, machine_),
        lanes_(pass.program.slots, chunk_lanes) {}

  /// To one of the flock's batches, once that has been walked. Gives how many hits it has.
  std::size_t turn_to(std::size_t batch) {
    hits_ = flock_.hits(batch);
    recalled_ = hits_.size();
    if (!hits_.empty()) pasts_.gather(flock_, batch);
    return hits_.size();
  }

  film::Echo play(std::size_t index, const film::Tuning& tuning) {
    constexpr std::size_t probe_lanes = 16, together = Recall<Real>::together;
    if (index < recalled_ || index >= recalled_ + together) {
      recalled_ = index;
      recall_.recall(flock_, hits_.subspan(index, std::min(together, hits_.size() - index)));
    }
    const film::Hit& hit = hit_ = hits_[index];
    seed_ = film::seed_of(hit, pass_.run.seed);
    ready_lanes_ = kept_ = 0;
    probing_ = 0;
    cursor_ = seed_ >> 32;
    film::Echo echo = film::begin_echo(tuning);
    for (std::size_t played = 0; film::squared_progress(echo, tuning) < 1;) {
      while (film::goes_deeper(echo)) echo = film::deepened(echo, hit, note_move(index - recalled_, echo.depth));
      const std::size_t lanes =
          echo.is_settled ? std::clamp<std::size_t>(played / 64 * 32, 32, chunk_lanes) : probe_lanes;
      const auto [landings, appetites] = round(echo, tuning, lanes);
      if (echo.is_settled) {
        kept_ += landings;
        played += lanes;
      } else {
        probing_ += lanes * (echo.depth + 1);
      }
      echo = film::after_round(echo, tuning, lanes, landings, appetites);
    }
    columns_[kept_] = hit.column;
    rows_[kept_] = hit.row;
    shades_[kept_] = hit.shade;
    details_[kept_] = hit.detail;
    return echo;
  }

  /// The last echo's landings, and its hit.
  Samples samples() const {
    const program::Program& program = pass_.program;
    const std::int32_t* const details = program.record != film::Record::palette ? details_.data() : nullptr;
    return {columns_.data(), rows_.data(), shades_.data(), details, kept_ + 1, program.first_column, program.first_row};
  }
  /// The work that it took to settle.
  std::size_t probing() const { return probing_; }

 private:
  void run(const Executable<Real>& executable, std::size_t lanes) {
    machine_.run(executable, {.arrays = lanes_.arrays(), .end = lanes});
  }
  void fill(int slot, std::size_t lanes, std::uint32_t value) {
    std::fill_n(lanes_.integers(slot), lanes, static_cast<std::int32_t>(value));
  }

  /// So many steps before the hit's. Gives its rarity.
  float note_move(std::size_t place, int back) {
    if (back > hit_.step) return 0;
    const int xform = recall_.xform(hit_, place, back);
    const std::size_t row = back > 0 && pass_.program.has_xaos() ? moves_[back - 1].xform + 1 : 0;
    moves_[back] = {xform, echoing_.rarities[row * code_.onward.size() + xform]};
    return moves_[back].rarity;
  }

  /// Gives the lanes their pasts. False if there are none.
  bool deal(const film::Echo& echo, std::size_t lanes) {
    for (; ready_lanes_ < lanes; ++ready_lanes_) {
      lanes_.start_stream(ready_lanes_, film::stream_start(seed_, ready_lanes_));
      lanes_.integers(echoing_.orbit())[ready_lanes_] = static_cast<std::int32_t>(hit_.orbit);
    }
    if (echo.is_from_start) {
      fill(slot::xform, lanes, hit_.orbit);
      run(code_.walking.start, lanes);
      std::fill_n(ages_.begin(), lanes, 0);
      return true;
    }
    const auto cursor = static_cast<std::uint32_t>(std::exchange(cursor_, cursor_ + lanes));
    return pasts_.deal(moves_[echo.depth - 1].xform, cursor, lanes_, {ages_.data(), lanes});
  }

  void repeat_moves(int depth, const film::Tuning& tuning, std::size_t lanes) {
    fill(echoing_.counter(), lanes, hit_.counter + 1 - depth);
    float rarity = 0;
    for (int back = depth - 1; back >= 0; --back) {
      const Move move = moves_[back];
      if (code_.draws[move.xform]) fill(echoing_.fresh(), lanes, film::fresh_bits(tuning, rarity));
      run(back > 0 ? code_.onward[move.xform] : code_.walking.xforms[move.xform], lanes);
      rarity += move.rarity;
    }
    if (code_.landing_draws) fill(echoing_.fresh(), lanes, film::fresh_bits(tuning, rarity));
    run(code_.land, lanes);
  }

  /// Leaves its landings after those that are kept.
  Sifted round(const film::Echo& echo, const film::Tuning& tuning, std::size_t lanes) {
    if (const std::size_t room = kept_ + lanes + 2 * spare_lanes; room > shades_.size()) {
      for (auto* values : {&columns_, &rows_, &shades_, &details_}) values->resize(2 * room);
    }
    if (!deal(echo, lanes)) return {};
    repeat_moves(echo.depth, tuning, lanes);
    const auto in = [&](int slot) { return lanes_.integers(slot); };
    // A sample counts only if its own orbit would have plotted that step.
    return sift(
        {in(slot::appetite), ages_.data(), lanes, pass_.run.fuse + 1 - echo.depth, static_cast<int>(pass_.run.length)},
        {in(slot::column), in(slot::row), in(slot::shade), in(slot::detail)},
        {&columns_[kept_], &rows_[kept_], &shades_[kept_], &details_[kept_]});
  }

  struct Move {
    int xform;
    float rarity;
  };

  const backend::Pass& pass_;
  const program::Echoing& echoing_;
  const EchoCode<Real>& code_;
  const Flock<Real>& flock_;
  Pasts<Real> pasts_;
  Machine<Real> machine_;
  Recall<Real> recall_;
  Walkers<Real> lanes_;
  std::span<const film::Hit> hits_;
  std::size_t recalled_ = 0;  ///< The first of those whose moves are at hand.
  film::Hit hit_{};
  std::uint64_t seed_ = 0;
  std::size_t ready_lanes_ = 0, kept_ = 0, probing_ = 0, cursor_ = 0;
  std::array<Move, film::deepest> moves_{};  ///< The latest first.
  std::array<std::int32_t, chunk_lanes> ages_{};
  std::vector<std::int32_t> columns_, rows_, shades_, details_;
};

}  // namespace flambeau::cpu
