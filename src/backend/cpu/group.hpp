#pragma once

// A group of orbits that one thread moves a step at a time. Before each step the walkers are sorted by xform, so every
// vector runs one formula with one set of constants.

#include <algorithm>
#include <new>

#include "backend/cpu/machine.hpp"
#include "backend/cpu/native/compile.hpp"
#include "backend/cpu/nearest.hpp"
#include "backend/cpu/plotter.hpp"
#include "backend/cpu/records.hpp"
#include "backend/cpu/sorter.hpp"

namespace flambeau::cpu {

namespace slot = program::slot;

static_assert(stream_slots[0] == slot::stream_first && stream_slots[1] == slot::stream_second);

template <class Real>
class Executables {
 public:
  /// They are compiled if there are enough `steps` to take, over all orbits.
  explicit Executables(const program::Program& program, std::uint64_t steps = 0)
      : tables(expr::pack<Real>(program.tables)),
        textures(program.textures),
        start(program.start),
        finish(quickest<Real>(program.finish, tables, textures, steps)),
        words(program.kept_stream()) {
    for (const auto& [kept, type] : program.state)
      (type == expr::Type::real && sizeof(Real) == 8 ? doubles : words).push_back(kept);
    const bool has_xaos = expr::reads(program.finish, slot::xform);
    xforms.reserve(program.xforms.size());
    for (expr::Routine routine : program.xforms) {
      if (has_xaos) {
        // Writing its own number is cheaper than having it sorted.
        const auto literal = static_cast<std::int32_t>(routine.code.size()), none = expr::Instruction::none;
        routine.code.push_back({.type = expr::Type::integer, .number = static_cast<double>(xforms.size())});
        routine.code.push_back({expr::Op::output, expr::Type::integer, {literal, none, none}, slot::xform});
      }
      xforms.push_back(quickest<Real>(routine, tables, textures, steps));
    }
  }

  std::vector<Real> tables;
  std::vector<expr::Texture> textures;
  Executable<Real> start, finish;
  std::vector<Executable<Real>> xforms;
  /// The slots that a walker carries from step to step, by their width.
  std::vector<int> words, doubles;
};

/// An array for each slot.
template <class Real>
class Walkers {
 public:
  Walkers(int slots, std::size_t capacity) {
    // The odd number of cache lines keeps the arrays out of each other's cache sets.
    const std::size_t stride = (((capacity + spare_lanes) / 16 + 1) | 1) * 16;
    storage_ = hwy::AllocateAligned<Real>(stride * slots);
    if (!storage_) throw std::bad_alloc();
    std::fill_n(storage_.get(), stride * slots, 0);
    for (int i = 0; i < slots; ++i) arrays_.push_back(storage_.get() + i * stride);
  }

  void* const* arrays() const { return arrays_.data(); }
  std::int32_t* integers(int index) const { return static_cast<std::int32_t*>(arrays_[index]); }
  std::span<Real> reals(int index, std::size_t count) const { return {static_cast<Real*>(arrays_[index]), count}; }

  void start_stream(std::size_t lane, std::uint64_t bits) const {
    integers(slot::stream_first)[lane] = static_cast<std::int32_t>(bits);
    integers(slot::stream_second)[lane] = static_cast<std::int32_t>(bits >> 32);
  }

 private:
  hwy::AlignedFreeUniquePtr<Real[]> storage_;
  std::vector<void*> arrays_;
};

/// Enough orbits to give each xform long vector loops, unless that is over `most`.
inline std::uint64_t group_size_for(const program::Program& program, std::uint64_t most) {
  return std::clamp<std::uint64_t>(chunk_lanes * program.xforms.size(), 1024, most);
}

template <class Real>
class Group {
 public:
  Group(const Executables<Real>& code, int slots, std::size_t capacity)
      : code_(code),
        machine_(code.tables, code.textures),
        now_(slots, capacity),
        before_(slots, capacity),
        sorter_(code.xforms.size(), code.words, code.doubles, capacity),
        bins_(capacity + 2 * spare_lanes),
        records_(bins_.size()),
        details_(bins_.size()) {}

  void start(std::uint64_t seed, std::uint64_t first_orbit, std::size_t count, std::uint64_t stride = 1) {
    count_ = count;
    for (std::size_t i = 0; i < count; ++i) {
      now_.start_stream(i, backend::stream_start(seed, first_orbit + i * stride));
      now_.integers(slot::xform)[i] = static_cast<std::int32_t>(first_orbit + i * stride);
    }
    run(code_.start, 0, count_);
  }

  void step() {
    code_.xforms.size() == 1 ? run(code_.xforms.front(), 0, count_) : apply_xforms();
    run(code_.finish, 0, count_);
  }

  Samples samples_of(const program::Program& program) const {
    return {now_.integers(slot::column),
            now_.integers(slot::row),
            now_.integers(slot::shade),
            program.record != film::Record::palette ? now_.integers(slot::detail) : nullptr,
            count_,
            program.first_column,
            program.first_row};
  }

  backend::Tally plot(const program::Program& program, Histogram histogram, auto& pen) {
    const Samples samples = samples_of(program);
    if (program.record == film::Record::nearest)
      return keep_nearest(samples, {now_.integers(slot::first_cargo), now_.integers(slot::second_cargo)}, histogram,
                          bins_.data());
    const Records records{bins_.data(), records_.data(), details_.data()};
    const backend::Tally tally = make_records(samples, histogram.layout(), records);
    pen.plot(records, tally.plotted);
    return tally;
  }

  const Walkers<Real>& walkers() const { return now_; }
  /// One slot of every walker, until the next step.
  std::span<std::int32_t> integers(int index) const { return {now_.integers(index), count_}; }
  std::span<Real> reals(int index) const { return now_.reals(index, count_); }

 private:
  void run(const Executable<Real>& executable, std::size_t begin, std::size_t end) {
    machine_.run(executable, {.arrays = now_.arrays(), .begin = begin, .end = end});
  }

  void apply_xforms() {
    std::swap(now_, before_);
    sorter_.read(before_.arrays(), {before_.integers(slot::xform), count_});
    for (std::size_t xform = 0, begin = 0; begin < count_; ++xform) {
      const std::size_t end = sorter_.deal(xform, now_.arrays(), begin);
      if (end > begin) run(code_.xforms[xform], begin, end);
      begin = end;
    }
  }

  const Executables<Real>& code_;
  Machine<Real> machine_;
  Walkers<Real> now_, before_;
  Sorter sorter_;
  std::size_t count_ = 0;
  std::vector<std::uint32_t> bins_, records_, details_;
};

}  // namespace flambeau::cpu
