#pragma once

// Lanes that repeat hits' last moves on other pasts. All of one hit's run the same xform, so nothing is chosen or
// sorted.

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <vector>

#include "backend/cpu/echo/pasts.hpp"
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

/// A hit, and how far its echo has come.
struct Theme {
  struct Move {
    int xform;
    float rarity;  ///< Of it and all the later ones.
  };

  film::Hit hit;
  film::Echo echo;
  std::uint64_t cursor;                   ///< Each lane takes a past and a key of its own from it.
  std::optional<unsigned> quadrant;       ///< That its pasts must be in.
  std::size_t probing;                    ///< The work that it took to settle.
  std::array<Move, film::deepest> moves;  ///< The latest first.
};

/// Some of a stage's lanes, in whole vectors.
struct Part {
  Theme* theme;
  std::size_t begin, end;
};

template <class Real>
class Stage {
 public:
  /// The first three outlive it.
  Stage(const backend::Pass& pass, const EchoCode<Real>& code, Machine<Real>& machine, bool keeps_quadrant)
      : run_(pass.run),
        echoing_(pass.program.echoing),
        code_(code),
        machine_(machine),
        pasts_(pass, keeps_quadrant),
        lanes_(pass.program.slots, chunk_lanes) {}

  void gather_pasts(const Flock<Real>& flock, std::size_t batch) { pasts_.gather(flock, batch); }

  /// The parts lie end to end from the first lane, the deepest first. They take turns, so that the processor can
  /// overlap their work.
  void play(std::span<const Part> parts, const film::Tuning& tuning) {
    for (const Part& part : parts) deal(part);
    std::size_t begun = 0;
    for (int back = parts.front().theme->echo.depth - 1; back >= 0; --back) {
      while (begun < parts.size() && parts[begun].theme->echo.depth > back) ++begun;
      const std::vector<Executable<Real>>& xforms = back > 0 ? code_.onward : code_.walking.xforms;
      for (const Part& part : parts.first(begun)) {
        const auto [xform, rarity] = part.theme->moves[back];
        if (code_.draws[xform])
          fill(echoing_.fresh(), part, film::fresh_bits(tuning, part.theme->echo.rarity - rarity));
        run(xforms[xform], part.begin, part.end);
      }
    }
    for (const Part& part : parts) {
      if (code_.landing_draws) fill(echoing_.fresh(), part, film::fresh_bits(tuning, part.theme->echo.rarity));
    }
    run(code_.land, 0, parts.back().end);
  }

  /// Copies the column, row, shade and detail of a part's landings.
  Sifted sift(const Part& part, std::array<std::int32_t*, 4> to) const {
    const auto in = [&](int slot) { return lanes_.integers(slot) + part.begin; };
    // A sample counts only if its own orbit would have plotted that step.
    return cpu::sift({in(slot::appetite), &ages_[part.begin], part.end - part.begin,
                      run_.fuse + 1 - part.theme->echo.depth, static_cast<int>(run_.length)},
                     {in(slot::column), in(slot::row), in(slot::shade), in(slot::detail)}, to);
  }

 private:
  void run(const Executable<Real>& executable, std::size_t begin, std::size_t end) {
    machine_.run(executable, {.arrays = lanes_.arrays(), .begin = begin, .end = end});
  }

  void fill(int slot, const Part& part, std::uint32_t value) {
    std::int32_t* const values = lanes_.integers(slot);
    for (std::size_t lane = part.begin, end = part.end; lane < end; lane += spare_lanes)
      std::fill_n(values + lane, spare_lanes, static_cast<std::int32_t>(value));
  }

  void deal(const Part& part) {
    // No orbit plots a step so early.
    constexpr std::int32_t unborn = -2 * film::deepest;
    Theme& theme = *part.theme;
    const std::span ages(&ages_[part.begin], part.end - part.begin);
    const std::uint64_t cursor = std::exchange(theme.cursor, theme.cursor + ages.size());
    if (theme.echo.is_from_start) {
      for (std::size_t i = 0; i < ages.size(); ++i) lanes_.start_stream(part.begin + i, film::stream_start(cursor, i));
      fill(slot::xform, part, theme.hit.orbit);
      run(code_.walking.start, part.begin, part.end);
      std::ranges::fill(ages, 0);
    } else if (!pasts_.deal(theme.moves[theme.echo.depth - 1].xform, theme.quadrant, static_cast<std::uint32_t>(cursor),
                            lanes_, part.begin, ages)) {
      std::ranges::fill(ages, unborn);
    }
    fill(echoing_.orbit(), part, theme.hit.orbit);
    fill(echoing_.counter(), part, theme.hit.counter + 1 - theme.echo.depth);
    auto* const keys = reinterpret_cast<std::uint32_t*>(lanes_.integers(echoing_.key())) + part.begin;
    std::iota(keys, keys + ages.size(), static_cast<std::uint32_t>(cursor + (cursor >> 32)));
  }

  const backend::Run& run_;
  const program::Echoing& echoing_;
  const EchoCode<Real>& code_;
  Machine<Real>& machine_;
  Pasts<Real> pasts_;
  Walkers<Real> lanes_;
  std::array<std::int32_t, chunk_lanes> ages_{};
};

}  // namespace flambeau::cpu
