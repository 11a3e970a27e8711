#include "render/job.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "animate/tracks.hpp"
#include "backend/cpu/trial.hpp"
#include "flambeau/error.hpp"
#include "format/inner_flame.hpp"
#include "render/blur.hpp"
#include "variations/formula/definition.hpp"
#include "variations/formula/weight.hpp"

namespace flambeau::render {
namespace {

bool has_double_only_variation(const Layer& layer) {
  const auto is_double_only = [](const Variation& variation) {
    const auto inner = format::inner_flame_of(variation);
    return formula::definition_of(variation)->double_only || (inner && has_double_only_variation(inner->layers[0]));
  };
  const auto has_one = [&](const Xform& xform) { return std::ranges::any_of(xform.variations, is_double_only); };
  return std::ranges::any_of(layer.xforms, has_one) || std::ranges::any_of(layer.finals, has_one);
}

/// A float is enough while it has 16 values across the cell that is farthest from the origin.
bool needs_double(const Flame& flame) {
  const double centre = std::max(std::abs(flame.camera.center_x), std::abs(flame.camera.center_y));
  const double cells_per_unit = flambeau::cells_per_unit(flame);
  const double farthest = centre + std::max(flame.width, flame.height) * flame.supersample / 2.0 / cells_per_unit;
  return std::max(farthest, 1.0) * cells_per_unit > 0x1p19 ||
         std::ranges::any_of(flame.layers, has_double_only_variation);
}

/// Calls `visit(moment, layer, density)` for each layer that is drawn at each moment. The moments share its density.
void for_each_layer(const Flame& flame, const auto& visit) {
  const bool moves = !flame.tracks.empty() || flame.trail.steps > 0;
  const std::vector<Flame> moments = moves ? animate::moments_of(flame) : std::vector<Flame>();
  const std::span<const Flame> all = moves ? moments : std::span(&flame, 1);
  for (const Flame& moment : all) {
    for (std::size_t i = 0; i < moment.layers.size(); ++i) {
      if (moment.layers[i].density > 0) visit(moment, i, moment.layers[i].density / static_cast<double>(all.size()));
    }
  }
}

double samples_per_quality(const Flame& flame, double density) {
  return samples_per_pixel(flame) * flame.width * flame.height * density;
}

/// Orbits are always whole, so that a higher quality only adds some.
std::uint64_t orbits_for(double samples, std::int64_t length) {
  return static_cast<std::uint64_t>(std::ceil(samples / static_cast<double>(length)));
}

double total_density(const Flame& flame) {
  double density = 0;
  for_each_layer(flame, [&](const Flame&, std::size_t, double share) { density += share; });
  return density;
}

/// flam3 and Fractorium try a bad step again, up to five times, without counting it.
bool retries(const Flame& flame) { return flame.tone_rule == ToneRule::flam3; }

double good_steps(Count count, bool retries) {
  const double total = std::max(static_cast<double>(count.iterations), 1.0);
  if (!retries) return total;
  return std::max(total - static_cast<double>(count.restarts), total / 5);
}

}  // namespace

std::uint64_t iterations_at(const Flame& flame, double quality, film::Steering steering) {
  std::uint64_t orbits = 0;
  for_each_layer(flame, [&](const Flame&, std::size_t, double density) {
    orbits += orbits_for(quality * samples_per_quality(flame, density), flame.orbits.length * steering.cost());
  });
  return orbits * flame.orbits.length;
}

double quality_of_samples(const Flame& flame, double samples) {
  double per_quality = 0;
  for_each_layer(
      flame, [&](const Flame&, std::size_t, double density) { per_quality += samples_per_quality(flame, density); });
  return samples / per_quality;
}

develop::Exposure exposure_of(const Flame& flame, Count count) {
  return {good_steps(count, retries(flame)) / total_density(flame), program::unit_hit(flame)};
}

develop::Exposure with_steering(develop::Exposure plain, film::Steering steering) {
  // The brightness is the same for any worth, but density estimation blurs only as much as so many samples need.
  const double worth = std::max(steering.worth, 1);
  return {plain.iterations * worth, std::ldexp(plain.unit_hit, steering.extra_bits) / worth, steering.worth > 0};
}

Job::Job(const Flame& flame, const RenderOptions& options, std::optional<Region> window, int stretches)
    : Job(flame, options,
          program::View(flame, window ? *window : develop::window_of(flame, options.denoise), options.y_up,
                        stretches)) {}

Job::Job(const Flame& flame, const RenderOptions& options, const program::View& view)
    : precision(options.precision),
      view_(view),
      motion_(options.motion),
      density_(total_density(flame)),
      unit_hit_(view.unit_hit),
      retries_(retries(flame)) {
  layout = film::with_plates(layout_of(view.window), film::plates_of(flame, view.stretches));
  if (motion_) {
    blur(flame, 1);
  } else {
    for_each_layer(flame, [&](const Flame& moment, std::size_t layer, double density) {
      Flame played = moment;
      formula::silence_idle({&played, 1});
      program::View own = view;
      own.cells_per_unit = cells_per_unit(moment);
      own.layer = static_cast<int>(layer);
      passes.push_back({program::Program(moment, played.layers[layer], own),
                        {.length = flame.orbits.length, .fuse = flame.orbits.fuse}});
      samples_per_quality_.push_back(samples_per_quality(flame, density));
    });
    choose(0, flame.quality);
  }
  if (precision == Precision::automatic) {
    const bool fine = !needs_double(flame) && std::ranges::none_of(passes, cpu::underflows_in_single) &&
                      (flame.orbits.restart_wait == 0 || std::ranges::none_of(passes, cpu::overflows_in_single));
    precision = fine ? Precision::single : Precision::double_;
  }
  for (std::size_t i = 0; i < passes.size(); ++i) {
    backend::Run& run = passes[i].run;
    run.precision = precision;
    run.plot = options.plot;
    run.seed = backend::stream_start(options.seed, i);
  }
}

void Job::blur(const Flame& flame, int cost) {
  Blur blurred(flame, motion_, view_, cost);
  for (std::size_t i = 0; i < std::min(passes.size(), blurred.passes.size()); ++i) {
    backend::Run& run = blurred.passes[i].run;
    std::tie(run.precision, run.plot, run.seed) = std::tie(precision, passes[i].run.plot, passes[i].run.seed);
  }
  passes = std::move(blurred.passes);
  layers = std::move(blurred.layers);
  density_ = blurred.density;
  unit_hit_ = blurred.unit_hit;
  mean_weight_ = blurred.mean_weight;
}

void Job::steer(const Flame& flame, film::Steering how, std::span<const program::Guide> guides) {
  steering = how;
  // The moments are dealt out among the orbits, so fewer orbits need another deal. The passes stay the same.
  if (motion_ && how.cost() > 1) blur(flame, how.cost());
  if (passes.size() != guides.size()) throw Error("the motion gave two different flames for one time");
  for (std::size_t i = 0; i < guides.size(); ++i) {
    auto& [program, run] = passes[i];
    program = program::steered(program, guides[i], run.length, run.fuse);
    program.echoing.extra_bits = how.extra_bits;
    // Orbits beyond these would have the first moments over again.
    if (motion_) program.echoing.end_orbit = run.first_orbit + run.orbits;
  }
  choose(0, flame.quality);
}

void Job::choose(double from, double to) {
  for (std::size_t i = 0; i < samples_per_quality_.size(); ++i) {
    backend::Run& run = passes[i].run;
    run.first_orbit = orbits_for(from * samples_per_quality_[i], run.length * steering.cost());
    run.orbits = orbits_for(to * samples_per_quality_[i], run.length * steering.cost()) - run.first_orbit;
  }
}

std::uint64_t Job::iterations() const {
  std::uint64_t total = 0;
  for (const backend::Pass& pass : passes) total += pass.run.orbits * pass.run.length;
  return total;
}

develop::Exposure Job::exposure(Count count) const {
  // flam3 dims the samples of light moments where we play fewer. Its density estimation then finds fewer hits.
  return with_steering({good_steps(count, retries_) / density_ * mean_weight_, unit_hit_ / mean_weight_}, steering);
}

}  // namespace flambeau::render
