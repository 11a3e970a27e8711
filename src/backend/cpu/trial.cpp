#include "backend/cpu/trial.hpp"

#include "backend/cpu/denormals.hpp"
#include "backend/cpu/group.hpp"

namespace flambeau::cpu {
namespace {

constexpr std::size_t trial_orbits = 64;

template <class Real>
class Trial {
 public:
  explicit Trial(const program::Program& program) : code_(program), group_(code_, program.slots, trial_orbits) {}

  /// How many orbits end at the origin.
  std::size_t stuck_after(std::int64_t steps, bool from_origin = false) {
    const FlushDenormals flush;
    group_.start(0, 0, trial_orbits);
    for (const int axis : {slot::x, slot::y, slot::z}) {
      if (from_origin) std::fill_n(group_.reals(axis).begin(), trial_orbits, 0);
    }
    while (steps-- > 0) group_.step();
    std::size_t stuck = 0;
    for (std::size_t i = 0; i < trial_orbits; ++i)
      stuck += group_.reals(slot::x)[i] == 0 && group_.reals(slot::y)[i] == 0;
    return stuck;
  }

  /// The share of so many steps that are bad.
  double bad_share(int steps) {
    const FlushDenormals flush;
    group_.start(0, 0, trial_orbits);
    std::ptrdiff_t bad = 0;
    for (int step = 0; step < steps; ++step) {
      group_.step();
      bad += std::count_if(group_.integers(slot::shade).begin(), group_.integers(slot::shade).begin() + trial_orbits,
                           [](int shade) { return shade < 0; });
    }
    return static_cast<double>(bad) / steps / trial_orbits;
  }

  /// Calls `visit(column, row)` for each sample that has any weight.
  void plot(int fuse, int steps, const auto& visit, std::uint64_t stride = 1) {
    const FlushDenormals flush;
    group_.start(0, 0, trial_orbits, stride);
    for (int step = -fuse; step < steps; ++step) {
      group_.step();
      for (std::size_t i = 0; i < trial_orbits && step >= 0; ++i) {
        if (backend::weight_of(group_.integers(slot::shade)[i]) > 0)
          visit(group_.integers(slot::column)[i], group_.integers(slot::row)[i]);
      }
    }
  }

 private:
  Executables<Real> code_;
  Group<Real> group_;
};

}  // namespace

bool underflows_in_single(const backend::Pass& pass) {
  Trial<float> single(pass.program);
  if (single.stuck_after(8, true) < trial_orbits) return false;
  const std::int64_t steps = std::min<std::int64_t>(pass.run.length, 10240);
  const std::size_t lost = single.stuck_after(steps);
  return lost > 0 && lost > Trial<double>(pass.program).stuck_after(steps);
}

bool overflows_in_single(const backend::Pass& pass) {
  constexpr int steps = 1000;
  constexpr double visible = 0.02;
  const double lost = Trial<float>(pass.program).bad_share(steps);
  return lost > visible && lost > visible + Trial<double>(pass.program).bad_share(steps);
}

std::vector<Place> places_in(Region frame, const backend::Pass& pass, int steps, std::uint64_t orbits) {
  constexpr int longest_fuse = 100;
  std::vector<Place> places;
  const auto note = [&](int column, int row) {
    if (column >= frame.x && column < frame.x + frame.width && row >= frame.y && row < frame.y + frame.height)
      places.push_back({column, row});
  };
  const std::uint64_t stride = std::max<std::uint64_t>(orbits / trial_orbits, 1);
  const int fuse = std::min(pass.run.fuse, longest_fuse), each = steps / static_cast<int>(trial_orbits);
  pass.run.precision == Precision::double_ ? Trial<double>(pass.program).plot(fuse, each, note, stride)
                                           : Trial<float>(pass.program).plot(fuse, each, note, stride);
  return places;
}

void widen(Extent& extent, const backend::Pass& pass, int steps) {
  Trial<double>(pass.program).plot(pass.run.fuse, steps / static_cast<int>(trial_orbits) + 1, [&](int column, int row) {
    // NaN falls so far out.
    if (column <= -1'000'000'000) return;
    extent = {std::min(extent.left, column), std::min(extent.top, row), std::max(extent.right, column),
              std::max(extent.bottom, row)};
  });
}

}  // namespace flambeau::cpu
