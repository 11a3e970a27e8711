// A thread takes a group of orbits and moves them all a step at a time. Before each step the walkers are grouped by
// xform, so every vector runs one formula with one set of constants.

#include "backend/cpu/walk.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "backend/cpu/denormals.hpp"
#include "backend/cpu/lanes.hpp"
#include "backend/cpu/machine.hpp"
#include "base/parallel.hpp"

namespace flambeau::cpu {
namespace {

using namespace backend;
namespace slot = program::slot;

template <class Real>
struct Executables {
  explicit Executables(const program::Program& program)
      : start(program.start), finish(program.finish), tables(expr::pack<Real>(program.tables)) {
    std::vector<std::pair<int, expr::Type>> carried;
    if (program.xforms.size() > 1) {
      carried = program.state;
      for (const int kept : {slot::stream_first, slot::stream_second}) carried.emplace_back(kept, expr::Type::integer);
    }
    xforms.reserve(program.xforms.size());
    for (const expr::Routine& routine : program.xforms) xforms.emplace_back(routine, carried);
  }

  Executable<Real> start, finish;
  std::vector<Executable<Real>> xforms;
  std::vector<Real> tables;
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

 private:
  hwy::AlignedFreeUniquePtr<Real[]> storage_;
  std::vector<void*> arrays_;
};

template <class Real>
class Group {
 public:
  Group(const Executables<Real>& code, int slots, std::size_t capacity)
      : code_(code),
        machine_(code.tables),
        now_(slots, capacity),
        next_(slots, capacity),
        stride_(capacity + 3 * spare_lanes),
        lists_(stride_ * (code.xforms.size() + 1)),
        sizes_(code.xforms.size()),
        bins_(stride_),
        records_(stride_) {}

  void start(std::uint64_t seed, std::uint64_t first_orbit, std::size_t count) {
    count_ = count;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t bits = stream_start(seed, first_orbit + i);
      now_.integers(slot::stream_first)[i] = static_cast<std::int32_t>(bits);
      now_.integers(slot::stream_second)[i] = static_cast<std::int32_t>(bits >> 32);
    }
    run_in_place(code_.start);
  }

  void step() {
    sizes_.size() == 1 ? run_in_place(code_.xforms.front()) : apply_xforms();
    run_in_place(code_.finish);
  }

  Tally plot(Layout layout, Plotter::Pen& pen) {
    const Samples samples{now_.integers(slot::column), now_.integers(slot::row), now_.integers(slot::shade), count_};
    const Tally tally = make_records(samples, layout, bins_.data(), records_.data());
    pen.plot(bins_.data(), records_.data(), tally.plotted);
    return tally;
  }

 private:
  void run_in_place(const Executable<Real>& executable) {
    machine_.run(executable, {.inputs = now_.arrays(), .outputs = now_.arrays(), .end = count_});
  }

  void apply_xforms() {
    // One list's length is left free at the front, because a machine counts its order from the first lane of all.
    std::int32_t* const lists = lists_.data() + stride_;
    group_by_key({now_.integers(slot::xform), count_}, lists, stride_, sizes_);
    std::size_t begin = 0;
    for (std::size_t xform = 0; xform < sizes_.size(); begin += sizes_[xform++]) {
      if (sizes_[xform] == 0) continue;
      machine_.run(code_.xforms[xform],
                   {now_.arrays(), next_.arrays(), lists + xform * stride_ - begin, begin, begin + sizes_[xform]});
      std::fill_n(next_.integers(slot::xform) + begin, sizes_[xform], static_cast<std::int32_t>(xform));
    }
    std::swap(now_, next_);
  }

  const Executables<Real>& code_;
  Machine<Real> machine_;
  Walkers<Real> now_, next_;
  std::size_t count_ = 0, stride_;
  std::vector<std::int32_t> lists_;
  std::vector<std::uint32_t> sizes_, bins_, records_;
};

/// Enough orbits to give each xform long vector loops, in a number of groups that the threads share evenly.
std::uint64_t group_count(const Pass& pass, int threads) {
  const std::uint64_t wanted = std::clamp<std::uint64_t>(chunk_lanes * pass.program.xforms.size(), 512, 4096);
  const std::uint64_t rounds = (pass.run.orbits + wanted * threads - 1) / (wanted * threads);
  return std::min(rounds * threads, (pass.run.orbits + spare_lanes - 1) / spare_lanes);
}

template <class Real>
Tally walk_in(const Pass& pass, Histogram histogram, int most_threads) {
  const Run& run = pass.run;
  const Executables<Real> code(pass.program);
  const std::uint64_t groups = group_count(pass, most_threads);
  const std::uint64_t group_size = (run.orbits + groups - 1) / groups;
  const int threads = static_cast<int>(std::min<std::uint64_t>(most_threads, groups));
  Plotter plotter(histogram, pass.program.lights, run.plot != Plot::direct, threads);

  constexpr std::int64_t steps_between_reports = 256;
  std::atomic<std::uint64_t> next_orbit = 0, plotted = 0, restarts = 0, steps_done = 0;
  std::atomic<bool> stopped = false;
  const auto work = [&](int thread) {
    Group<Real> group(code, pass.program.slots, group_size);
    Plotter::Pen pen(plotter);
    for (std::uint64_t first = 0; (first = next_orbit.fetch_add(group_size)) < run.orbits;) {
      const std::size_t count = std::min(group_size, run.orbits - first);
      for (std::int64_t step = -run.fuse; step < run.length && !stopped;) {
        const std::int64_t steps = std::min(steps_between_reports, run.length - step);
        Tally sum{};
        {
          const FlushDenormals flush;
          if (step == -run.fuse) group.start(run.seed, run.first_orbit + first, count);
          for (const std::int64_t end = step + steps; step < end; ++step) {
            group.step();
            const Tally tally = step >= 0 ? group.plot(histogram.layout(), pen) : Tally{};
            sum = {sum.plotted + tally.plotted, sum.restarts + tally.restarts};
          }
        }
        plotted += sum.plotted;
        restarts += sum.restarts;
        const auto done = static_cast<double>(steps_done += steps * count);
        if (thread == 0)
          run.progress(done / static_cast<double>(run.orbits) / static_cast<double>(run.length + run.fuse));
      }
      if (stopped) return;
    }
    pen.lift();
  };
  on_threads(threads, [&](int thread) {
    try {
      work(thread);
    } catch (...) {
      stopped = true;
      throw;
    }
  });
  plotter.finish();
  return {plotted, restarts};
}

}  // namespace

Tally walk(const Pass& pass, Histogram histogram, int threads) {
  if (pass.run.orbits == 0) return {};
  return pass.run.precision == Precision::double_ ? walk_in<double>(pass, histogram, threads)
                                                  : walk_in<float>(pass, histogram, threads);
}

}  // namespace flambeau::cpu
