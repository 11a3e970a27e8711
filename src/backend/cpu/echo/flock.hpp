#pragma once

// Some whole batches of steered orbits, walked as one group, and what they leave for echoes.

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <gpukit/buffer2d.hpp>

#include "backend/cpu/echo/sieve.hpp"
#include "backend/cpu/group.hpp"

namespace flambeau::cpu {

/// A column for each orbit, and a row for each note.
template <class T>
using Notes = gpukit::Buffer2D<T, 0>;

/// An orbit's state is noted in fours: its `film::shelf_number`, and then each of `Echoing::past`.
template <class Real>
using Quad = std::array<Real, 4>;

inline std::size_t quads_of(const program::Echoing& echoing) { return echoing.past.size() / 4 + 1; }

/// The walkers' array for each value of a quad, or `spare` for one that is no slot's.
template <class Real>
std::array<Real*, 4> quad_arrays(const program::Echoing& echoing, std::size_t which, const Walkers<Real>& walkers,
                                 Real* spare) {
  std::array<Real*, 4> arrays{};
  for (std::size_t i = 0, value = 4 * which; i < 4; ++i, ++value)
    arrays[i] = value > 0 && value <= echoing.past.size() ? walkers.reals(echoing.past[value - 1], 0).data() : spare;
  return arrays;
}

template <class Real>
class Flock {
 public:
  /// The first two outlive it.
  Flock(const backend::Pass& pass, const Executables<Real>& code, std::size_t most_batches)
      : program_(pass.program),
        run_(pass.run),
        echoing_(pass.program.echoing),
        group_(code, pass.program.slots, most_batches << echoing_.batch_bits),
        xforms_(most_batches << echoing_.batch_bits, rows()),
        signs_(most_batches << echoing_.batch_bits, rows()),
        listed_((most_batches << echoing_.batch_bits) + spare_lanes),
        hits_(most_batches),
        counts_(most_batches) {
    for (std::size_t i = 0; i < quads_of(echoing_); ++i)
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
    for (std::vector<film::Hit>& hits : hits_) hits.clear();
    std::ranges::fill(counts_, 0);
    group_.start(run_.seed, first, count_);
  }

  int steps() const { return run_.fuse + static_cast<int>(run_.length); }
  std::size_t rows() const { return (steps() + film::note_steps - 1) / film::note_steps; }
  bool is_over() const { return step_ == steps(); }

  /// Says whether the group then has samples to plot within `layout`, or restarts to count. Hits are not among them.
  bool step(film::Layout layout) {
    take_notes();
    group_.step();
    const bool plots = step_ >= run_.fuse && take_hits(layout);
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
  unsigned quadrant_before(const film::Hit& hit, int depth) const {
    return film::quadrant_before(hit, depth, signs_.view()(place_of(hit.orbit), film::note_before(hit, depth)));
  }

  /// From each orbit's `film::phase_of` on, for as long as it lasts.
  const Notes<Quad<Real>>& states(std::size_t which) const { return states_[which]; }

 private:
  std::uint32_t place_of(std::uint32_t orbit) const { return orbit - static_cast<std::uint32_t>(first_); }

  void take_notes() {
    const auto orbits = group_.integers(echoing_.orbit()), xforms = group_.integers(slot::xform);
    const auto signs = group_.integers(echoing_.signs());
    const auto first = static_cast<std::uint32_t>(first_);
    const int note = step_ / film::note_steps, phase = step_ % film::note_steps;
    const auto note_all = [&]<class T>(std::span<const std::int32_t> values, Notes<T>& notes) {
      T* const row = &notes.view()(0, note);
      for (std::size_t i = 0; i < values.size(); ++i) row[orbits[i] - first] = static_cast<T>(values[i]);
    };
    if (phase == 0) {
      note_all(xforms, xforms_);
      note_all(signs, signs_);
    }
    const std::span due(listed_.data(), lanes_in_phase(orbits, phase, listed_.data()));
    for (std::size_t which = 0; which < states_.size(); ++which) {
      Quad<Real>* const row = &states_[which].view()(0, note);
      const auto [a, b, c, d] = quad_arrays(echoing_, which, group_.walkers(), group_.reals(slot::x).data());
      for (const std::size_t i : due) {
        const auto head = static_cast<Real>(film::shelf_number(xforms[i], signs[i]));
        row[orbits[i] - first] = {which == 0 ? head : a[i], b[i], c[i], d[i]};
      }
    }
  }

  /// Says whether anything is left.
  bool take_hits(film::Layout layout) {
    const auto orbits = group_.integers(echoing_.orbit()), counters = group_.integers(echoing_.counter());
    const auto shades = group_.integers(slot::shade);
    auto [found, has_others] =
        find_hits(group_.samples_of(program_), group_.integers(slot::appetite).data(), layout, listed_.data());
    for (const std::size_t i : std::span(listed_.data(), found)) {
      const auto orbit = static_cast<unsigned>(orbits[i]);
      const std::size_t batch = place_of(orbit) >> echoing_.batch_bits;
      const bool is_left = ++counts_[batch] > echoing_.room;
      has_others |= is_left;
      if (is_left || orbit - first_chosen_ >= chosen_) continue;
      hits_[batch].push_back({orbit, static_cast<unsigned>(counters[i]) - 1, step_, group_.integers(slot::column)[i],
                              group_.integers(slot::row)[i], std::exchange(shades[i], 0),
                              group_.integers(slot::detail)[i],
                              static_cast<unsigned>(group_.integers(echoing_.signs())[i])});
    }
    if (has_others && chosen_ < count_) mute_others(orbits, first_chosen_, chosen_, shades.data());
    return has_others;
  }

  const program::Program& program_;
  const backend::Run& run_;
  const program::Echoing& echoing_;
  std::uint64_t first_ = 0;
  std::size_t count_ = 0, chosen_ = 0;
  std::uint32_t first_chosen_ = 0;
  int step_ = 0;
  Group<Real> group_;
  Notes<std::uint8_t> xforms_;
  Notes<std::uint32_t> signs_;
  std::vector<Notes<Quad<Real>>> states_;
  std::vector<std::uint32_t> listed_;
  std::vector<std::vector<film::Hit>> hits_;
  std::vector<unsigned> counts_;
};

}  // namespace flambeau::cpu
