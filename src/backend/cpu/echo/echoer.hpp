#pragma once

// Finds how deep hits' echoes go, and plays them for as long as that pays.

#include <algorithm>
#include <vector>

#include "backend/cpu/echo/length.hpp"
#include "backend/cpu/echo/recall.hpp"
#include "backend/cpu/echo/stage.hpp"

namespace flambeau::cpu {

template <class Real>
class Echoer {
 public:
  /// The first three outlive it. All its tunings must agree with the last.
  Echoer(const backend::Pass& pass, const EchoCode<Real>& code, const Flock<Real>& flock, bool keeps_quadrant)
      : pass_(pass),
        flock_(flock),
        machine_(code.walking.tables, code.walking.textures),
        recall_(pass.program, code.recall, flock, machine_),
        stage_(pass, code, machine_, keeps_quadrant),
        themes_(troupe) {}

  /// To one of the flock's batches, once that has been walked.
  void turn_to(std::size_t batch) {
    if (!flock_.hits(batch).empty()) stage_.gather_pasts(flock_, batch);
  }

  /// One of some of its hits. They are played in order from the first, with one tuning.
  const Theme& play(std::span<const film::Hit> hits, std::size_t index, const film::Tuning& tuning) {
    if (index % troupe == 0) settle(hits.subspan(index, std::min(troupe, hits.size() - index)), tuning);
    Theme& theme = themes_[index % troupe];
    if (tuning.keeps_quadrant) theme.quadrant = flock_.quadrant_before(theme.hit, theme.echo.depth);
    kept_ = 0;
    for (std::size_t lanes = 0; (lanes = next_round(theme.echo, tuning, chunk_lanes)) > 0;) {
      const Part part{&theme, 0, lanes};
      stage_.play({&part, 1}, tuning);
      kept_ += take_landings(part, kept_, tuning);
    }
    append(theme.hit);
    return theme;
  }

  /// Makes it the only sample.
  void leave(const film::Hit& hit) {
    kept_ = 0;
    make_room(0);
    append(hit);
  }

  /// The last echo's landings, and its hit.
  Samples samples() const {
    const program::Program& program = pass_.program;
    const std::int32_t* const details = program.record != film::Record::palette ? details_.data() : nullptr;
    return {columns_.data(), rows_.data(), shades_.data(), details, kept_ + 1, program.first_column, program.first_row};
  }

 private:
  /// Finds the depths of at most a `troupe`. Each gets what it would alone.
  void settle(std::span<const film::Hit> hits, const film::Tuning& tuning) {
    constexpr std::size_t probe_lanes = 16;
    static_assert(troupe * probe_lanes <= chunk_lanes);
    recall_.turn_to(hits);
    parts_.clear();
    for (const film::Hit& hit : hits) {
      Theme& theme = themes_[parts_.size()];
      theme.hit = hit;
      theme.echo = film::begin_echo(tuning);
      theme.cursor = film::seed_of(hit, pass_.run.seed);
      theme.quadrant.reset();
      theme.probing = 0;
      parts_.push_back({&theme, 0, 0});
    }
    while (!parts_.empty()) {
      for (const Part& part : parts_) deepen(*part.theme);
      std::ranges::sort(parts_, std::greater(), [](const Part& part) { return part.theme->echo.depth; });
      for (std::size_t i = 0; i < parts_.size(); ++i)
        parts_[i] = {parts_[i].theme, i * probe_lanes, (i + 1) * probe_lanes};
      stage_.play(parts_, tuning);
      for (const Part& part : parts_) {
        part.theme->probing += probe_lanes * (part.theme->echo.depth + 1);
        take_landings(part, 0, tuning);
      }
      std::erase_if(parts_, [](const Part& part) { return part.theme->echo.is_settled; });
    }
  }

  void deepen(Theme& theme) {
    const program::Program& program = pass_.program;
    const std::size_t row_size = program.has_xaos() ? program.xforms.size() : 0, which = &theme - themes_.data();
    film::Echo echo = theme.echo;
    while (film::goes_deeper(echo)) {
      const int back = echo.depth, xform = back > theme.hit.step ? 0 : recall_.xform(which, back);
      const std::size_t row = back > 0 ? theme.moves[back - 1].xform + 1 : 0;
      echo = film::deepened(echo, theme.hit, program.echoing.rarities[row * row_size + xform]);
      theme.moves[back] = {xform, echo.rarity};
    }
    theme.echo = echo;
  }

  void make_room(std::size_t samples) {
    if (const std::size_t room = samples + 2 * spare_lanes; room > shades_.size()) {
      for (auto* values : {&columns_, &rows_, &shades_, &details_}) values->resize(2 * room);
    }
  }

  void append(const film::Hit& hit) {
    columns_[kept_] = hit.column;
    rows_[kept_] = hit.row;
    shades_[kept_] = hit.shade;
    details_[kept_] = hit.detail;
  }

  /// Leaves them after those that are `kept`, and gives how many.
  std::size_t take_landings(const Part& part, std::size_t kept, const film::Tuning& tuning) {
    const std::size_t lanes = part.end - part.begin;
    make_room(kept + lanes);
    const auto [landings, appetites] =
        stage_.sift(part, {&columns_[kept], &rows_[kept], &shades_[kept], &details_[kept]});
    part.theme->echo = film::after_round(part.theme->echo, tuning, lanes, landings, appetites);
    return landings;
  }

  const backend::Pass& pass_;
  const Flock<Real>& flock_;
  Machine<Real> machine_;
  Recall<Real> recall_;
  Stage<Real> stage_;
  std::vector<Theme> themes_;
  std::vector<Part> parts_;  ///< Those that have yet to settle.
  std::size_t kept_ = 0;
  std::vector<std::int32_t> columns_, rows_, shades_, details_;
};

}  // namespace flambeau::cpu
