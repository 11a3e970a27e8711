#pragma once

// Some whole batches of steered orbits, walked as one group, and what they leave for echoes.

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

#include <gpukit/buffer2d.hpp>

#include "backend/cpu/echo/sieve.hpp"
#include "backend/cpu/group.hpp"

namespace flambeau::cpu {

/// A column for each orbit, and a row for each note.
template <class T>
using Notes = gpukit::Buffer2D<T, 0>;

template <class Real>
class Flock {
 public:
  /// The first two outlive it.
  Flock(const backend::Pass& pass, const Executables<Real>& code, std::size_t most_batches)
      : run_(pass.run),
        echoing_(pass.program.echoing),
        has_xaos_(pass.program.has_xaos()),
        group_(code, pass.program.slots, most_batches << echoing_.batch_bits),
        xforms_(most_batches << echoing_.batch_bits, rows()),
        next_xforms_(most_batches << echoing_.batch_bits, rows()),
        due_((most_batches << echoing_.batch_bits) + spare_lanes),
        hits_(most_batches),
        counts_(most_batches) {
    for (std::size_t i = 0; i < echoing_.past.size(); ++i)
      states_.emplace_back(most_batches << echoing_.batch_bits, rows());
  }

  /// Starts the batches that these orbits lie in. Their others give only pasts.
  void start(std::uint64_t first_orbit, std::size_t orbits) {
    const auto [first, end] = echoing_.whole_batches(first_orbit, orbits);
    first_ = first;
    count_ = end - first;
    first_chosen_ = static_cast<std::uint32_t>(first_orbit);
    chosen_ = orbits;
    step_ = 0;
    // Not all orbits come to the last note, and what an earlier start left there would change the dice.
    std::fill_n(&next_xforms_.view()(0, rows() - 1), count_, 0);
    for (Notes<Real>& notes : states_) std::fill_n(&notes.view()(0, rows() - 1), count_, 0);
    for (std::vector<film::Hit>& hits : hits_) hits.clear();
    std::ranges::fill(counts_, 0);
    group_.start(run_.seed, first, count_);
  }

  int steps() const { return run_.fuse + static_cast<int>(run_.length); }
  std::size_t rows() const { return (steps() + film::note_steps - 1) / film::note_steps; }
  bool is_over() const { return step_ == steps(); }

  /// Says whether the group then has samples to plot. Hits are not among them.
  bool step() {
    take_notes();
    group_.step();
    const bool plots = step_ >= run_.fuse;
    if (plots) take_hits();
    ++step_;
    return plots;
  }

  Group<Real>& group() { return group_; }
  std::uint64_t first_orbit() const { return first_; }
  /// The first of a batch's columns in the notes, and how many it has.
  std::pair<std::size_t, std::size_t> columns_of(std::size_t batch) const {
    const std::size_t first = batch << echoing_.batch_bits;
    return {first, std::min(count_ - first, std::size_t{1} << echoing_.batch_bits)};
  }
  std::size_t batches() const { return ((count_ - 1) >> echoing_.batch_bits) + 1; }
  /// Those of the chosen orbits that were taken from the samples,
  std::span<const film::Hit> hits(std::size_t batch) const { return hits_[batch]; }
  /// and how many the whole batch had.
  unsigned all_hits(std::size_t batch) const { return counts_[batch]; }
  /// The xform of an orbit's step `note` x `note_steps`.
  int noted_xform(std::uint32_t orbit, int note) const { return xforms_.view()(place_of(orbit), note); }

  /// Each of `Echoing::past` from each orbit's `film::phase_of` on, and with xaos the xform that follows.
  const Notes<Real>& states(std::size_t which) const { return states_[which]; }
  const Notes<std::uint8_t>& next_xforms() const { return next_xforms_; }

 private:
  std::uint32_t place_of(std::uint32_t orbit) const { return orbit - static_cast<std::uint32_t>(first_); }

  void take_notes() {
    const auto orbits = group_.integers(echoing_.orbit());
    const auto note = [&, first = static_cast<std::uint32_t>(first_)](const auto lanes, const auto values,
                                                                      auto& notes) {
      auto* const row = &notes.view()(0, step_ / film::note_steps);
      for (const std::size_t i : lanes) row[orbits[i] - first] = static_cast<std::decay_t<decltype(*row)>>(values[i]);
    };
    const int phase = step_ % film::note_steps;
    if (phase == 0) note(std::views::iota(std::size_t{0}, count_), group_.integers(slot::xform), xforms_);
    const std::span due(due_.data(), lanes_in_phase(orbits, phase, due_.data()));
    if (has_xaos_) note(due, group_.integers(slot::xform), next_xforms_);
    for (std::size_t i = 0; i < states_.size(); ++i) note(due, group_.reals(echoing_.past[i]), states_[i]);
  }

  void take_hits() {
    const auto orbits = group_.integers(echoing_.orbit()), counters = group_.integers(echoing_.counter());
    const auto appetites = group_.integers(slot::appetite), shades = group_.integers(slot::shade);
    for (std::size_t i = 0; (i = next_nonzero(appetites, i)) < count_; ++i) {
      const auto orbit = static_cast<unsigned>(orbits[i]);
      const std::size_t batch = place_of(orbit) >> echoing_.batch_bits;
      if (++counts_[batch] > echoing_.room || orbit - first_chosen_ >= chosen_) continue;
      hits_[batch].push_back({orbit, static_cast<unsigned>(counters[i]) - 1, step_, group_.integers(slot::column)[i],
                              group_.integers(slot::row)[i], std::exchange(shades[i], 0),
                              group_.integers(slot::detail)[i]});
    }
    if (chosen_ < count_) mute_others(orbits, first_chosen_, chosen_, shades.data());
  }

  const backend::Run& run_;
  const program::Echoing& echoing_;
  bool has_xaos_;
  std::uint64_t first_ = 0;
  std::size_t count_ = 0, chosen_ = 0;
  std::uint32_t first_chosen_ = 0;
  int step_ = 0;
  Group<Real> group_;
  Notes<std::uint8_t> xforms_, next_xforms_;
  std::vector<Notes<Real>> states_;
  std::vector<std::uint32_t> due_;
  std::vector<std::vector<film::Hit>> hits_;
  std::vector<unsigned> counts_;
};

}  // namespace flambeau::cpu
