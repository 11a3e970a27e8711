#include "render/blur.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "animate/tracks.hpp"
#include "program/moving.hpp"
#include "variations/formula/weight.hpp"

namespace flambeau::render {
namespace {

struct Moment {
  double time, weight;
};

double weight_of(const Shutter& shutter, double moment) {
  const double count = shutter.samples;
  switch (shutter.shape) {
    case Shutter::Shape::gaussian: return std::exp(-2 * std::pow(3 * moment / count - 1.5, 2));
    case Shutter::Shape::exponential:
      return std::pow((shutter.exponent >= 0 ? moment + 1 : count - moment) / count, std::abs(shutter.exponent));
    default: return 1;
  }
}

std::vector<Moment> moments_of(const Shutter& shutter) {
  if (shutter.samples == 1) return {{0, 1}};
  std::vector<Moment> moments;
  moments.reserve(shutter.samples);
  for (int i = 0; i < shutter.samples; ++i) {
    moments.push_back({(i / (shutter.samples - 1.0) - 0.5) * shutter.width, weight_of(shutter, i)});
  }
  return moments;
}

double total_weight(std::span<const Moment> moments) {
  return std::accumulate(moments.begin(), moments.end(), 0.0, [](double sum, Moment m) { return sum + m.weight; });
}

/// The moments' times from -1 to 1, each as often as its weight asks.
std::vector<double> timetable(std::span<const Moment> moments, bool is_even) {
  constexpr std::size_t most = 2048;
  std::vector<double> times(is_even && moments.size() <= most ? moments.size() : most);
  const double step = total_weight(moments) / static_cast<double>(times.size());
  const double first = moments.front().time, span = moments.back().time - first;
  auto moment = moments.begin();
  double before = 0;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const double place = (static_cast<double>(i) + 0.5) * step;
    while (before + moment->weight < place && moment + 1 != moments.end()) before += moment++->weight;
    times[i] = 2 * (moment->time - first) / span - 1;
  }
  return times;
}

bool near(const Palette& a, const Palette& b, double slack) {
  const double most_rms = slack * 2 / 255;
  double squares = 0;
  for (std::size_t i = 0; i < std::min(a.colors.size(), b.colors.size()); ++i) {
    const Color &p = a.colors[i], &q = b.colors[i];
    squares += (std::pow(p.r - q.r, 2) + std::pow(p.g - q.g, 2) + std::pow(p.b - q.b, 2)) / 3 + std::pow(p.a - q.a, 2);
  }
  return a.colors.size() == b.colors.size() && squares <= most_rms * most_rms * static_cast<double>(a.colors.size());
}

/// Chances and colours are tables, which cannot move. This gives `layer` those of `middle`, and says whether they were
/// too near to tell apart. The finer the grain, the nearer that is.
bool hold_tables(Layer& layer, const Layer& middle, double quality) {
  const double slack = std::min(std::sqrt(100 / quality), 1.0), most_chance = 0.01 * slack, most_factor = 0.03 * slack;
  const auto close = [&](double a, double b) { return std::abs(a - b) <= most_factor * std::max(b, 1.0); };
  if (layer.xforms.size() != middle.xforms.size() || !near(layer.palette, middle.palette, slack) ||
      !close(layer.weight, middle.weight) || !close(layer.density, middle.density)) {
    return false;
  }
  layer.palette = middle.palette;
  layer.weight = middle.weight;
  double total = 0;
  for (const Xform& xform : middle.xforms) total += xform.weight;
  for (std::size_t i = 0; i < layer.xforms.size(); ++i) {
    Xform& xform = layer.xforms[i];
    const Xform& held = middle.xforms[i];
    if (std::abs(xform.weight - held.weight) > most_chance * total || !close(xform.opacity, held.opacity)) return false;
    const auto factor = [](const Xform& of, std::size_t to) { return to < of.xaos.size() ? of.xaos[to] : 1; };
    for (std::size_t to = 0; to < std::max(xform.xaos.size(), held.xaos.size()); ++to) {
      if (!close(factor(xform, to), factor(held, to))) return false;
    }
    xform.weight = held.weight;
    xform.opacity = held.opacity;
    xform.xaos = held.xaos;
  }
  return true;
}

/// Moments that are played together.
struct Stretch {
  std::size_t moments = 0;
  std::vector<backend::Pass> passes{};  ///< One for each layer that is drawn.
  std::vector<std::size_t> layers{};
  double density = 0;
  double unit_hit = std::numeric_limits<double>::infinity();
};

class Divider {
 public:
  Divider(const Flame& flame, const std::function<Flame(double)>& motion, const program::View& view, int cost,
          Blur& blur)
      : flame_(flame), motion_(motion), view_(view), cost_(cost), blur_(blur) {
    const std::vector<Moment> moments = moments_of(flame.shutter);
    const auto lighter = [](Moment a, Moment b) { return a.weight < b.weight; };
    const auto [lightest, heaviest] = std::minmax_element(moments.begin(), moments.end(), lighter);
    is_even_ = lightest->weight == heaviest->weight;
    total_weight_ = total_weight(moments);
    blur.mean_weight = total_weight_ / heaviest->weight / static_cast<double>(moments.size());
    divide(moments);
  }

 private:
  Flame flame_at(double time) const {
    Flame flame = animate::posed(motion_(time));
    if (flame.width != flame_.width) flame.resize(flame_.width, flame_.height);
    flame.height = flame_.height;
    flame.supersample = flame_.supersample;
    flame.quality = flame_.quality;
    // These decide what the cells hold.
    flame.solid = flame_.solid;
    flame.stereo.mode = flame_.stereo.mode;
    flame.stereo.pairs = flame_.stereo.pairs;
    flame.validate();
    return flame;
  }

  /// The first stretches are as long as they can be, so that a key or a jump costs one more wherever it falls. A
  /// shutter that needs more holds fast motion, and then a try costs more than a somewhat longer stretch saves.
  void divide(std::span<const Moment> moments) {
    constexpr int exact_stretches = 2;
    Stretch stretch;
    for (int made = 0; !moments.empty(); ++made) {
      stretch = made < exact_stretches ? longest(moments, moments.size(), 0) : longest(moments, stretch.moments, 0.5);
      blur_.unit_hit = std::min(blur_.unit_hit, stretch.unit_hit);
      blur_.density += stretch.density;
      std::ranges::move(stretch.passes, std::back_inserter(blur_.passes));
      std::ranges::copy(stretch.layers, std::back_inserter(blur_.layers));
      moments = moments.subspan(stretch.moments);
    }
  }

  /// The longest stretch that these moments start with, but for the share `slack`. One moment always fits.
  Stretch longest(std::span<const Moment> moments, std::size_t guess, double slack) const {
    Stretch best;
    std::size_t too_many = moments.size() + 1, count = std::min(guess, moments.size());
    while (count > best.moments) {
      if (std::optional<Stretch> stretch = together(moments.first(count))) {
        best = std::move(*stretch);
      } else {
        too_many = count;
      }
      const bool has_failed = too_many <= moments.size();
      if (has_failed && static_cast<double>(too_many) <= (1 + slack) * static_cast<double>(best.moments)) break;
      count = has_failed ? (best.moments + too_many) / 2 : std::min(2 * count, moments.size());
    }
    return best;
  }

  std::optional<Stretch> together(std::span<const Moment> moments) const {
    if (total_weight(moments) == 0) return Stretch{moments.size()};
    const double reach = (moments.back().time - moments.front().time) / 2, centre = moments.front().time + reach;
    std::vector<Flame> probes;
    for (const double time : std::span(program::probe_times).first(reach == 0 ? 1 : program::probe_times.size())) {
      Flame& probe = probes.emplace_back(flame_at(centre + time * reach));
      if (probe.layers.size() != probes[0].layers.size()) return std::nullopt;
      for (std::size_t i = 0; i < probe.layers.size() && probes.size() > 1; ++i) {
        if (!hold_tables(probe.layers[i], probes[0].layers[i], flame_.quality)) return std::nullopt;
      }
    }
    formula::silence_idle(probes);

    const double share = total_weight(moments) / total_weight_;
    Stretch stretch{.moments = moments.size(), .unit_hit = program::unit_hit(probes[0])};
    for (std::size_t i = 0; i < probes[0].layers.size(); ++i) {
      if (probes[0].layers[i].density <= 0) continue;
      const backend::Run run = run_for(share * probes[0].layers[i].density, reach == 0 ? 1 : moments.size());
      std::optional<program::Program> program = program_for(probes, i, moments, run.orbits);
      if (!program) return std::nullopt;
      stretch.passes.push_back({std::move(*program), run});
      stretch.layers.push_back(i);
      stretch.density += share * probes[0].layers[i].density;
    }
    return stretch;
  }

  /// Every moment gets orbits of its own, which are shorter than the flame's only if there would be too few.
  backend::Run run_for(double share, std::size_t moments) const {
    constexpr std::size_t enough_for_any_weights = 256;
    const double samples = share * flame_.quality * samples_per_pixel(flame_) * flame_.width * flame_.height / cost_;
    const auto batch =
        static_cast<double>(is_even_ || moments == 1 ? moments : std::max(moments, enough_for_any_weights));
    const double orbits = std::max(std::ceil(samples / static_cast<double>(flame_.orbits.length) / batch), 1.0) * batch;
    return {.orbits = static_cast<std::uint64_t>(orbits),
            .length = std::max<std::int64_t>(std::llround(samples / orbits), 1),
            .fuse = flame_.orbits.fuse};
  }

  std::optional<program::Program> program_for(std::span<const Flame> probes, std::size_t layer,
                                              std::span<const Moment> moments, std::uint64_t orbits) const {
    const auto view_of = [&](const Flame& flame) {
      program::View view = view_;
      view.cells_per_unit = cells_per_unit(flame);
      return view;
    };
    const auto* const known = motion_.target<KnownMotion>();
    const bool is_one_moment = probes.size() == 1;
    const auto still = [&] { return program::Program(probes[0], probes[0].layers[layer], view_of(probes[0])); };
    if (is_one_moment && known == nullptr) return still();
    const program::Schedule schedule{is_one_moment ? std::vector{-1.0, 1.0} : timetable(moments, is_even_), orbits};
    std::vector<program::Program> programs;
    for (const Flame& probe : probes) programs.emplace_back(probe, probe.layers[layer], view_of(probe), &schedule);
    programs.resize(program::probe_times.size(), program::Program(programs.front()));
    // About a tenth of a pixel, or a 64th of the shutter.
    const double pixels =
        std::max<double>({view_.cells_per_unit / flame_.supersample, 1.0 * flame_.width, 1.0 * flame_.height});
    const double reach = (moments.back().time - moments.front().time) / 2;
    static const program::Restless unknown;
    std::optional<program::Program> program =
        program::moving(programs, {.share = 0.1 / pixels, .time = flame_.shutter.width / 64 / reach},
                        known != nullptr ? *known->restless : unknown);
    if (is_one_moment && !program) return still();
    return program;
  }

  const Flame& flame_;
  const std::function<Flame(double)>& motion_;
  program::View view_;
  int cost_;
  Blur& blur_;
  bool is_even_ = true;
  double total_weight_ = 0;
};

}  // namespace

Blur::Blur(const Flame& flame, const std::function<Flame(double)>& motion, program::View view, int cost)
    : unit_hit(view.unit_hit) {
  // All stretches must count alike, so one that is brighter than the flame makes them start again.
  do {
    view.unit_hit = unit_hit;
    passes.clear();
    layers.clear();
    density = 0;
    Divider(flame, motion, view, cost, *this);
  } while (unit_hit < view.unit_hit * (1 - 1e-3));
  unit_hit = view.unit_hit;
}

}  // namespace flambeau::render
