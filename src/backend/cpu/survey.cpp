#include "backend/cpu/survey.hpp"

#include <cmath>

#include "backend/cpu/denormals.hpp"
#include "backend/cpu/group.hpp"
#include "film/steering.hpp"

namespace flambeau::cpu {
namespace {

constexpr std::size_t lanes = 512;

/// Of one lane of a `Group` or of `Walkers`.
Landing landing_of(const auto& walkers, std::size_t lane, float weight) {
  return {walkers.integers(slot::column)[lane], walkers.integers(slot::row)[lane], weight / program::full_weight};
}

}  // namespace

void Survey::inherit(const Survey& earlier) {
  for (std::size_t i = 0; i < earlier.sites.size(); i += 2) {
    sites.push_back(earlier.sites[i]);
    for (std::size_t k = 0; k < states.size(); ++k) states[k].push_back(earlier.states[k][i]);
  }
}

Surveyor::Surveyor(const backend::Pass& plain, const program::Guide& guide, const Orbits& orbits, std::uint64_t seed)
    : plain_(plain.program),
      atlas_(guide.atlas),
      steered_(plain_, guide, orbits, film::most_extra_bits),
      is_double_(plain.run.precision == Precision::double_),
      fuse_(orbits.fuse),
      seed_(seed) {}

template <class Real>
Survey Surveyor::survey_in(int steps, int sites) const {
  const Executables<Real> code(steered_.program, steps + lanes * program::steered_stretch * fuse_);
  Group<Real> group(code, steered_.program.slots, lanes);
  const float unit = std::ldexp(1.0F, -film::most_extra_bits);
  const int steps_per_site = (steps + sites - 1) / sites;
  Survey found{.states = std::vector<std::vector<double>>(plain_.state.size())};
  found.landings.reserve(steps);

  const FlushDenormals flush;
  group.start(seed_, 0, lanes);
  for (int step = -program::steered_stretch * fuse_; step < steps / static_cast<int>(lanes); ++step) {
    group.step();
    for (std::size_t i = 0; i < lanes && step >= 0; ++i) {
      const auto weight = static_cast<float>(film::steered_weight(group.integers(slot::shade)[i]));
      found.landings.push_back(landing_of(group, i, unit * weight));
      if ((step + 1) % steps_per_site != 0) continue;
      found.sites.push_back({static_cast<float>(group.reals(slot::x)[i]), static_cast<float>(group.reals(slot::y)[i]),
                             atlas_.row_of(group.integers(program::Steered::district_slot)[i])});
      for (std::size_t k = 0; k < plain_.state.size(); ++k)
        found.states[k].push_back(group.reals(plain_.state[k].first)[i]);
    }
  }
  return found;
}

template <class Real>
Survey Surveyor::probe_in(const Survey& from, Probe move) const {
  const std::vector<Real> tables = expr::pack<Real>(plain_.tables);
  const std::array codes{
      quickest<Real>(steered_.program.xforms[move.xform], tables, plain_.textures, from.sites.size()),
      quickest<Real>(plain_.finish, tables, plain_.textures, from.sites.size())};
  Machine<Real> machine(tables, plain_.textures);
  const Walkers<Real> walkers(steered_.program.slots, lanes);
  walkers.start_streams(~seed_, (std::size_t{1} * move.xform << 8 | move.stratum) * lanes, lanes);
  std::ranges::fill(walkers.reals(steered_.stratum_slot, lanes), static_cast<Real>(move.stratum));
  const auto xs = walkers.reals(slot::x, lanes), ys = walkers.reals(slot::y, lanes);
  Survey found;
  found.sites.reserve(from.sites.size());
  found.landings.reserve(from.sites.size());

  const FlushDenormals flush;
  for (std::size_t first = 0; first < from.sites.size(); first += lanes) {
    const std::size_t count = std::min(lanes, from.sites.size() - first);
    for (std::size_t k = 0; k < plain_.state.size(); ++k)
      std::copy_n(&from.states[k][first], count, walkers.reals(plain_.state[k].first, lanes).begin());
    std::fill_n(walkers.integers(slot::xform), lanes, move.xform);
    for (const Executable<Real>& code : codes) machine.run(code, {.arrays = walkers.arrays(), .end = lanes});
    for (std::size_t i = 0; i < count; ++i) {
      found.sites.push_back({static_cast<float>(xs[i]), static_cast<float>(ys[i])});
      found.landings.push_back(
          landing_of(walkers, i, static_cast<float>(film::weight_of(walkers.integers(slot::shade)[i]))));
    }
  }
  return found;
}

Survey Surveyor::survey(int steps, int sites) const {
  return is_double_ ? survey_in<double>(steps, sites) : survey_in<float>(steps, sites);
}

Survey Surveyor::probe(const Survey& from, Probe move) const {
  return is_double_ ? probe_in<double>(from, move) : probe_in<float>(from, move);
}

}  // namespace flambeau::cpu
