#include "render/job.hpp"

#include <algorithm>
#include <cmath>

#include "backend/cpu/underflow.hpp"
#include "render/blur.hpp"
#include "variations/formula/definition.hpp"
#include "variations/formula/weight.hpp"

namespace flambeau::render {
namespace {

bool has_double_only_variation(const std::vector<Xform>& xforms) {
  return std::any_of(xforms.begin(), xforms.end(), [](const Xform& xform) {
    return std::any_of(xform.variations.begin(), xform.variations.end(),
                       [](const Variation& v) { return formula::definition_of(v)->double_only; });
  });
}

/// A float is enough while it has 16 values across the cell that is farthest from the origin.
bool needs_double(const Flame& flame) {
  const double centre = std::max(std::abs(flame.camera.center_x), std::abs(flame.camera.center_y));
  const double cells_per_unit = develop::cells_per_unit(flame);
  const double farthest = centre + std::max(flame.width, flame.height) * flame.supersample / 2.0 / cells_per_unit;
  return std::max(farthest, 1.0) * cells_per_unit > 0x1p19 ||
         std::any_of(flame.layers.begin(), flame.layers.end(), [](const Layer& layer) {
           return has_double_only_variation(layer.xforms) || has_double_only_variation(layer.finals);
         });
}

double samples_per_quality(const Flame& flame, const Layer& layer) {
  return std::exp2(2 * flame.camera.zoom) * flame.width * flame.height * layer.density;
}

/// Orbits are always whole, so that a higher quality only adds some.
std::uint64_t orbits_for(double samples, std::int64_t length) {
  return static_cast<std::uint64_t>(std::ceil(samples / static_cast<double>(length)));
}

double total_density(const Flame& flame) {
  double density = 0;
  for (const Layer& layer : flame.layers) density += layer.density;
  return density;
}

/// flam3 and Fractorium try a bad step again, up to five times, without counting it.
double good_steps(Count count) {
  const double total = std::max(static_cast<double>(count.iterations), 1.0);
  return std::max(total - static_cast<double>(count.restarts), total / 5);
}

}  // namespace

std::uint64_t iterations_at(const Flame& flame, double quality) {
  std::uint64_t orbits = 0;
  for (const Layer& layer : flame.layers) {
    orbits += orbits_for(quality * samples_per_quality(flame, layer), flame.orbits.length);
  }
  return orbits * flame.orbits.length;
}

double quality_of_samples(const Flame& flame, double samples) {
  double per_quality = 0;
  for (const Layer& layer : flame.layers) per_quality += samples_per_quality(flame, layer);
  return samples / per_quality;
}

develop::Exposure exposure_of(const Flame& flame, Count count) {
  return {good_steps(count) / total_density(flame), program::unit_hit(flame)};
}

Job::Job(const Flame& flame, const RenderOptions& options, std::optional<Region> window)
    : precision(options.precision), density_(total_density(flame)), unit_hit_(program::unit_hit(flame)) {
  const program::View view{window ? *window : develop::window_of(flame), develop::cells_per_unit(flame), options.y_up,
                           unit_hit_};
  layout = layout_of(view.window);
  if (options.motion) {
    Blur blur(flame, options.motion, view);
    passes = std::move(blur.passes);
    density_ = blur.density;
    unit_hit_ = blur.unit_hit;
    mean_weight_ = blur.mean_weight;
  } else {
    Flame played = flame;
    formula::silence_idle({&played, 1});
    for (const Layer& layer : played.layers) {
      if (layer.density <= 0) continue;
      passes.push_back(
          {program::Program(flame, layer, view), {.length = flame.orbits.length, .fuse = flame.orbits.fuse}});
      samples_per_quality_.push_back(samples_per_quality(flame, layer));
    }
    choose(0, flame.quality);
  }
  if (precision == Precision::automatic) {
    const bool fine = !needs_double(flame) && std::none_of(passes.begin(), passes.end(), cpu::underflows_in_single);
    precision = fine ? Precision::single : Precision::double_;
  }
  for (std::size_t i = 0; i < passes.size(); ++i) {
    backend::Run& run = passes[i].run;
    run.precision = precision;
    run.plot = options.plot;
    run.seed = backend::stream_start(options.seed, i);
  }
}

void Job::choose(double from, double to) {
  for (std::size_t i = 0; i < samples_per_quality_.size(); ++i) {
    backend::Run& run = passes[i].run;
    run.first_orbit = orbits_for(from * samples_per_quality_[i], run.length);
    run.orbits = orbits_for(to * samples_per_quality_[i], run.length) - run.first_orbit;
  }
}

std::uint64_t Job::iterations() const {
  std::uint64_t total = 0;
  for (const backend::Pass& pass : passes) total += pass.run.orbits * pass.run.length;
  return total;
}

develop::Exposure Job::exposure(Count count) const {
  // flam3 dims the samples of light moments where we play fewer. Its density estimation then finds fewer hits.
  return {good_steps(count) / density_ * mean_weight_, unit_hit_ / mean_weight_};
}

}  // namespace flambeau::render
