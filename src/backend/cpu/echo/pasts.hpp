#pragma once

// States that a batch's orbits have had. Each run of them is a fair draw, and is quick to copy.

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include <hwy/cache_control.h>

#include "backend/cpu/echo/flock.hpp"

namespace flambeau::cpu {

template <class Real>
class Pasts {
 public:
  /// The pass outlives it.
  explicit Pasts(const backend::Pass& pass)
      : run_(pass.run),
        slots_(pass.program.echoing.past),
        has_xaos_(pass.program.has_xaos()),
        values_(slots_.size()),
        starts_((has_xaos_ ? pass.program.xforms.size() : 1) + 1) {}

  /// Shuffling states singly would take as long as making them. So bundles of neighbouring orbits are shuffled, and
  /// then dealt out as a pack of cards is.
  void gather(const Flock<Real>& flock, std::size_t batch) {
    std::tie(first_column_, columns_) = flock.columns_of(batch);
    rows_ = flock.rows();
    shelve(flock.next_xforms());
    shuffle(film::stream_start(~run_.seed, flock.first_orbit() + first_column_));
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      const auto notes = flock.states(i).view();
      fill(values_[i], spare_values_, Real{0},
           [&](std::size_t row, Real* to) { std::copy_n(&notes(first_column_, row), columns_, to); });
    }
    fill(ages_, spare_ages_, unborn, [&](std::size_t row, std::int32_t* to) {
      for (unsigned i = 0; i < columns_; ++i) to[i] = static_cast<int>(row) * film::note_steps + film::phase_of(i);
    });
  }

  /// Gives each lane one that `xform` may follow, from the `cursor` on. False if there is none.
  bool deal(int xform, std::uint32_t cursor, const Walkers<Real>& lanes, std::span<std::int32_t> ages) const {
    const std::size_t begin = starts_[has_xaos_ ? xform : 0], end = starts_[(has_xaos_ ? xform : 0) + 1];
    if (begin == end) return false;
    std::size_t first = begin + cursor % static_cast<std::uint32_t>(end - begin);
    for (std::size_t lane = 0, count = 0; lane < ages.size(); lane += count, first = begin) {
      count = std::min(ages.size() - lane, end - first);
      const auto copy = [&](const auto& from, auto* to) {
        std::copy_n(&from[first], count, to + lane);
        for (std::size_t i = first + count; i < std::min(first + 2 * count + 32, end); i += 16) hwy::Prefetch(&from[i]);
      };
      for (std::size_t i = 0; i < slots_.size(); ++i) copy(values_[i], lanes.reals(slots_[i], ages.size()).data());
      copy(ages_, ages.data());
    }
    return true;
  }

 private:
  static constexpr std::uint32_t bundle = 8;
  /// That of the states that fill up a bundle. No orbit plots a step so early.
  static constexpr std::int32_t unborn = -2 * film::deepest;

  /// Finds places for those with the same next xform together, in whole bundles.
  void shelve(const Notes<std::uint8_t>& next_xforms) {
    const auto for_each_xform = [&, notes = next_xforms.view()](const auto& visit) {
      for (std::size_t row = 0; row < rows_ && has_xaos_; ++row)
        std::for_each_n(&notes(first_column_, row), columns_, visit);
    };
    std::ranges::fill(starts_, 0);
    if (!has_xaos_) starts_.back() = rows_ * columns_;
    for_each_xform([&](int xform) { ++starts_[xform + 1]; });
    for (std::size_t i = 1; i < starts_.size(); ++i)
      starts_[i] = starts_[i - 1] + (starts_[i] + bundle - 1) / bundle * bundle;
    std::vector<std::uint32_t> next(starts_.begin(), starts_.end());
    places_.resize(has_xaos_ ? rows_ * columns_ : 0);
    std::uint32_t* place = places_.data();
    for_each_xform([&](int xform) { *place++ = next[xform]++; });
  }

  /// Fisher and Yates's way, from the inside out. Each bundle is also cut, so that a hand gets all phases.
  void shuffle(std::uint64_t seed) {
    order_.clear();
    for (std::size_t shelf = 0; shelf + 1 < starts_.size(); ++shelf) {
      const std::size_t first = order_.size();
      for (auto start = static_cast<std::uint32_t>(starts_[shelf]); start < starts_[shelf + 1]; start += bundle) {
        const std::uint64_t bits = film::stream_start(seed, start);
        order_.push_back(start + bits % bundle);
        const std::size_t any = (bits >> 32) * (order_.size() - first) >> 32;
        std::swap(order_.back(), order_[first + any]);
      }
    }
  }

  template <class T>
  void fill(std::vector<T>& values, std::vector<T>& shelved, T filler, const auto& copy_row) const {
    values.resize(starts_.back());
    shelved.resize(starts_.back());
    std::vector<T>& noted = has_xaos_ ? values : shelved;
    for (std::size_t shelf = 1; shelf < starts_.size(); ++shelf) {
      if (starts_[shelf] > 0) std::fill_n(&shelved[starts_[shelf] - bundle], bundle, filler);
    }
    for (std::size_t row = 0; row < rows_; ++row) copy_row(row, &noted[row * columns_]);
    for (std::size_t i = 0; i < places_.size(); ++i) shelved[places_[i]] = noted[i];
    spread(shelved, values);
  }

  template <class T>
  void spread(const std::vector<T>& from, std::vector<T>& to) const {
    for (std::size_t shelf = 0; shelf + 1 < starts_.size(); ++shelf) {
      const std::size_t bundles = (starts_[shelf + 1] - starts_[shelf]) / bundle;
      const std::uint32_t* const order = order_.data() + starts_[shelf] / bundle;
      T* const hands = to.data() + starts_[shelf];
      for (std::size_t i = 0; i < bundles; ++i) {
        hwy::Prefetch(&from[order[std::min(i + 16, bundles - 1)]]);
        const std::uint32_t cut = order[i];
        const T* const cards = &from[cut - cut % bundle];
#pragma GCC unroll 8
        for (std::uint32_t k = 0; k < bundle; ++k) hands[k * bundles + i] = cards[(cut + k) % bundle];
      }
    }
  }

  const backend::Run& run_;
  const std::vector<int>& slots_;
  bool has_xaos_;
  std::size_t first_column_ = 0, columns_ = 0, rows_ = 0;
  std::vector<std::vector<Real>> values_;
  std::vector<Real> spare_values_;
  std::vector<std::int32_t> ages_, spare_ages_;
  std::vector<std::size_t> starts_;  ///< Of each next xform's shelf.
  std::vector<std::uint32_t> places_, order_;
};

}  // namespace flambeau::cpu
