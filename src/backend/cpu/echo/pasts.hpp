#pragma once

// States that a batch's orbits have had. They are shuffled, so each run of them is a fair draw, and is quick to copy.

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include <hwy/base.h>
#include <hwy/cache_control.h>

#include "backend/cpu/echo/flock.hpp"

namespace flambeau::cpu {

template <class Real>
class Pasts {
 public:
  /// The pass outlives it.
  Pasts(const backend::Pass& pass, bool keeps_quadrant)
      : seed_(pass.run.seed),
        echoing_(pass.program.echoing),
        has_xaos_(pass.program.has_xaos()),
        by_xform_(pass.program.next_xforms(), Shelf(quads_of(echoing_))),
        by_quadrant_(keeps_quadrant ? by_xform_.size() * film::quadrants : 0, by_xform_.front()) {}

  void gather(const Flock<Real>& flock, std::size_t batch) {
    const auto [first, columns] = flock.columns_of(batch);
    for (std::vector<Shelf>* shelves : {&by_xform_, &by_quadrant_}) {
      for (Shelf& shelf : *shelves) shelf.size = 0;
    }
    dice_ = film::stream_start(~seed_, flock.first_orbit() + first) | 1;
    for (std::size_t row = 0; row < flock.rows(); ++row) {
      // Where quadrants are kept, only probes take pasts from all, and they need few.
      if (by_quadrant_.empty() || row % 8 == 0) shuffle_in(flock, first, columns, row, by_xform_, film::quadrants);
      if (!by_quadrant_.empty()) shuffle_in(flock, first, columns, row, by_quadrant_, 1);
    }
  }

  /// Gives the lanes from `begin` on each one that `xform` may follow, from the `cursor` on, and gives its age. False
  /// if there is none.
  bool deal(int xform, std::optional<unsigned> quadrant, std::uint32_t cursor, const Walkers<Real>& lanes,
            std::size_t begin, std::span<std::int32_t> ages) {
    const std::size_t row = has_xaos_ ? xform : 0;
    const Shelf& shelf = quadrant ? by_quadrant_[row * film::quadrants + *quadrant] : by_xform_[row];
    if (shelf.size == 0) return false;
    for (std::size_t done = 0, first = cursor % shelf.size, count = 0; done < ages.size(); done += count, first = 0) {
      count = std::min(ages.size() - done, shelf.size - first);
      for (std::size_t which = 0; which < shelf.quads.size(); ++which) {
        const Quad<Real>* const quads = &shelf.quads[which][first];
        for (std::size_t i = 0; i < count; i += 4) hwy::Prefetch(quads + i);
        const auto [a, b, c, d] = quad_arrays(echoing_, which, lanes, spare_.data());
        const std::size_t lane = begin + done;
        if (which == 0) {
          unpack(quads, count, &ages[done], b + lane, c + lane, d + lane);
        } else {
          unpack(quads, count, a + lane, b + lane, c + lane, d + lane);
        }
      }
    }
    return true;
  }

 private:
  /// A state's first quad begins with its age.
  struct Shelf {
    explicit Shelf(std::size_t quads_in_state) : quads(quads_in_state) {}

    std::vector<std::vector<Quad<Real>>> quads;
    std::uint32_t size = 0;
  };
  struct Swap {
    std::uint32_t column, shelf, last, any;
  };

  /// Fisher and Yates's way, from the inside out. Places are found first, so that they can be fetched early.
  void shuffle_in(const Flock<Real>& flock, std::size_t first, std::size_t columns, std::size_t row,
                  std::span<Shelf> shelves, unsigned merged) {
    const Quad<Real>* const heads = &flock.states(0).view()(first, row);
    const int first_age = static_cast<int>(row) * film::note_steps, phases = flock.steps() - first_age;
    const unsigned kept = has_xaos_ ? ~0U : film::quadrants - 1, shift = std::countr_zero(merged);
    swaps_.resize(columns);
    Swap* end = swaps_.data();
    std::uint64_t dice = dice_;
    for (unsigned column = 0; column < columns; ++column) {
      if (film::phase_of(column) >= phases) continue;
      const unsigned index = (static_cast<int>(heads[column][0]) & kept) >> shift;
      Shelf& shelf = shelves[index];
      const std::uint32_t last = shelf.size++;
      if (last == shelf.quads.front().size()) {
        for (std::vector<Quad<Real>>& quads : shelf.quads) quads.resize(last + last / 4 + 4);
      }
      // Steele and Vigna's multiplier.
      dice *= 0xF1357AEA2E62A9C5;
      const auto any = static_cast<std::uint32_t>((dice >> 32) * (last + 1) >> 32);
      hwy::Prefetch(&shelf.quads.front()[any]);
      *end++ = {column, index, last, any};
    }
    dice_ = dice;
    for (std::size_t which = 0; which < shelves.front().quads.size(); ++which) {
      const Quad<Real>* const noted = &flock.states(which).view()(first, row);
      const Quad<Real>* const next = &flock.states(which).view()(first, std::min(row + 1, flock.rows() - 1));
      for (const auto [column, index, last, any] : std::span(swaps_.data(), end)) {
        Quad<Real>* const quads = shelves[index].quads[which].data();
        hwy::Prefetch(next + column);
        quads[last] = quads[any];
        quads[any] = noted[column];
        if (which == 0) quads[any][0] = static_cast<Real>(first_age + film::phase_of(column));
      }
    }
  }

  template <class First>
  static void unpack(const Quad<Real>* HWY_RESTRICT quads, std::size_t count, First* HWY_RESTRICT a, Real* b, Real* c,
                     Real* d) {
#pragma GCC ivdep
    for (std::size_t i = 0; i < count; ++i) {
      a[i] = static_cast<First>(quads[i][0]);
      b[i] = quads[i][1];
      c[i] = quads[i][2];
      d[i] = quads[i][3];
    }
  }

  std::uint64_t seed_, dice_ = 0;
  const program::Echoing& echoing_;
  bool has_xaos_;
  std::vector<Shelf> by_xform_, by_quadrant_;
  std::vector<Swap> swaps_;
  std::array<Real, chunk_lanes> spare_{};
};

}  // namespace flambeau::cpu
