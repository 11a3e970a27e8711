#include "develop/darkroom.hpp"

#include <algorithm>
#include <cmath>

#include "animate/tracks.hpp"
#include "develop/backdrop.hpp"
#include "develop/denoise/network.hpp"
#include "develop/gathering.hpp"
#include "develop/lighting.hpp"
#include "develop/slot.hpp"
#include "expr/graph.hpp"
#include "film/pooling.hpp"
#include "flame/filter.hpp"
#include "flame/panorama.hpp"
#include "program/hsl.hpp"

namespace flambeau::develop {
namespace {

using namespace variations;
using Kind = film::Step::Kind;

Shade shade_of(const Light& light) { return {{light[0], light[1], light[2]}, light[3]}; }
Light light_of(const Shade& shade) { return {shade.color[0], shade.color[1], shade.color[2], shade.alpha}; }

Shade depth_shade(const Flame& flame, const Around& around, int depths) {
  const DepthMap& map = flame.depth_map;
  const int side = flame.supersample;
  Real sum, count;
  for (int cell = 0; cell < side * side; ++cell) {
    const Real depth = around(depths, cell % side, cell / side);
    sum += select(depth > Surface::far_away, depth, 0);
    count += select(depth > Surface::far_away, 1, 0);
  }
  const Real floor = uniform(std::clamp(map.floor, 0.0, 1.0));
  const Real level = sum / count * uniform(std::abs(map.scale) / 2000) + uniform((1 - map.shift) / 2);
  const Real near = select(count > 0, clamp(level, floor, 1), floor), grey = map.scale < 0 ? 1 - near : near;
  return {{grey, grey, grey}, 1};
}

Shade anaglyph_of(const Stereo& stereo, const Shade& left, const Shade& right) {
  Shade both{{}, max(left.alpha, right.alpha)};
  for (int c = 0; c < 3; ++c) {
    const Stereo::Glass passes = c == 0 ? Stereo::Glass::red : Stereo::Glass::cyan;
    both.color[c] = (stereo.left == passes ? left.color[c] : 0) + (stereo.right == passes ? right.color[c] : 0);
  }
  return both;
}

}  // namespace

Darkroom::Darkroom(const Flame& flame, const Exposure& exposure, PixelFormat format, Circumstances circumstances)
    : original_(flame),
      posed_(flame.tracks.empty() ? std::nullopt : std::optional(animate::posed(flame))),
      flame_(posed_ ? *posed_ : flame),
      exposure_{exposure.iterations, exposure.unit_hit / headroom(flame), exposure.is_weighted || is_panorama(flame)},
      format_(format),
      circumstances_(std::move(circumstances)),
      bench_(flame_) {
  circumstances_.shadows.resize(flame_.lamps.size());
  flame_.solid ? plan_finish(plan_solid()) : plan_glow();
}

std::vector<Spread> Darkroom::spreads() const {
  std::vector<Spread> all = develop::spreads(flame_.estimator, flame_.supersample);
  return denoises() && !all.empty() ? std::vector{all.back()} : all;
}

int Darkroom::margin() const {
  const int side = cells_across(flame_), cells = film().margin();
  return denoises() ? ((cells + side - 1) / side + denoise::reach) * side : cells;
}

Real Darkroom::gain_at(Real hits) const {
  return log_density(flame_, exposure_, hits, denoises() || exposure_.is_weighted ? exposure_.unit_hit : 1);
}

Light Darkroom::exposed(const Light& sums) const {
  const program::Gamut gamut(original_);
  Light light = graded(flame_, true_sums(sums, gamut.low), gamut.span);
  const Real gain = gain_at(sums[3]);
  for (Real& channel : light) channel *= gain;
  return light;
}

void Darkroom::record_scale(bool estimates) const {
  if (!estimates) return write_light(exposed(read_light()));
  const program::Gamut gamut(original_);
  const Light sums = read_light();
  Real gain = gain_at(sums[3]);
  std::vector<Real> radii2, gains;
  for (const Spread& spread : spreads()) {
    radii2.emplace_back(spread.radius2);
    gains.emplace_back(spread.gain);
  }
  const Real hits = input<Real>(slot::nearby_hits) / uniform(exposure_.unit_hit);
  const Int level = min(density_level(flame_.estimator, flame_.supersample, hits),
                        uniform_int(static_cast<std::int32_t>(gains.size() - 1)));
  gain *= Table<Real>(gains)[level];
  output(slot::level, level);
  output(slot::radius2, Table<Real>(radii2)[level]);
  for (int c = 0; const Real channel : graded(flame_, true_sums(sums, gamut.low), gamut.span))
    output(c++, channel * gain);
}

Shade Darkroom::toned(const Light& light, const Around& around) const {
  const Shade lit = shade_of(light);
  return tone_map(flame_, lit.color, lit.alpha, format_.alpha ? Rgb() : background_at(flame_, around), format_);
}

void Darkroom::plan_glow() {
  std::vector<film::Step>& steps = bench_.film.steps;
  const int supersample = flame_.supersample, smear = flame_.post_blur.radius;
  const bool is_woven = Views(flame_).stride > 1, clips_early = flame_.tone.early_clip;
  // Both come before the logarithm, and the spread knows nothing of eyes.
  const bool estimates = flame_.estimator.radius > 0 && smear == 0 && !is_woven;
  const bool is_separable = flame_.filter.style != Filter::Style::jwildfire && smear == 0 && !is_woven;
  const bool scales_first = estimates || is_separable;

  const int pooled = flame_.camera.projection == Camera::Projection::equirectangular ? film::widest_pool : 0;
  steps.push_back({Kind::scale, std::max(estimates ? supersample / 2 : 0, pooled), [=, this] {
                     if (scales_first) record_scale(estimates);
                   }});
  if (estimates) {
    const double reach = denoises() ? std::sqrt(spreads().front().radius2) - 1 : flame_.estimator.radius * supersample;
    steps.push_back({Kind::spread, static_cast<int>(std::ceil(reach))});
  }
  const auto early = [=, this](const Light& light) {
    return clips_early ? light_of(toned(light, Around(flame_))) : light;
  };
  const auto late = [=, this](const Light& light, const Around& around) {
    return clips_early ? shade_of(light) : toned(light, around);
  };
  if (is_separable) {
    if (clips_early) steps.push_back({Kind::map, 0, [=] { write_light(early(read_light())); }});
    steps.push_back({Kind::filter, std::max((cells_under(flame_.filter, supersample) - supersample) / 2, 0)});
    return plan_finish({0, 1, [=](const Around& around) { return late(read_light(), around); }});
  }

  const auto listed = [](const Light& light) { return std::vector(light.begin(), light.end()); };
  const int raw = smear > 0 ? bench_.map(4, 0, 1, [=] { return listed(read_light()); }) : 0;
  const Gathering gathering(flame_, !estimates && !clips_early);
  const int light = bench_.map(gathering.adapts() ? 5 : 4, smear, std::pow(2 * smear + 1, 2), [=, this] {
    const Light sums =
        smear > 0 ? smeared(flame_.post_blur, Around(flame_), raw, program::Gamut(original_).low) : read_light();
    std::vector<Real> values = listed(early(scales_first ? sums : exposed(sums)));
    if (gathering.adapts()) {
      const Shade total = shade_of(true_sums(sums, program::Gamut(original_).low));
      values.push_back(program::luma(total.color) * uniform(200 / exposure_.unit_hit));
    }
    return values;
  });
  plan_finish({gathering.reach(), gathering.visits(),
               [=](const Around& around) { return late(gathering.light(around, light), around); }});
}

Pixels Darkroom::plan_solid() {
  bench_.film.steps.push_back({Kind::scale, 0, [] {}});
  const Surface surface(bench_, flame_, program::CargoHold(original_), circumstances_.y_up);
  if (flame_.depth_map.shown)
    return {flame_.supersample - 1, std::pow(flame_.supersample, 2),
            [=, this](const Around& around) { return depth_shade(flame_, around, surface.depth); }};

  const int lit = plan_lighting(bench_, flame_, surface, circumstances_.shadows);
  const Gathering gathering(flame_, false);
  // Without a filter, JWildfire gives a pixel the full colour of the cells that are covered.
  const auto gain = [=](Real covered) { return gathering.is_plain() ? 1 / max(covered, 1e-9) : 1; };
  Pixels sharp{gathering.reach(), gathering.visits(), [=, this](const Around& around) {
                 Shade shade = shade_of(gathering.light(around, lit));
                 for (Real& channel : shade.color) channel *= gain(shade.alpha);
                 return tone_solid(flame_, shade, format_.alpha ? Rgb() : background_at(flame_, around), format_);
               }};
  if (flame_.camera.depth_blur <= 0) return sharp;
  return plan_defocus(bench_, flame_, sharp, [=](const Around& around) {
    const std::vector<Real> sums = around.sums(lit + 3, 2, gathering.kernel());
    return sums[1] * gain(sums[0]);
  });
}

void Darkroom::plan_finish(const Pixels& pixels) {
  bench_.finish(pixels.reach, pixels.visits, [this, shade_at = pixels.shade] {
    Shade shade = shade_at(Around(flame_));
    if (Views(flame_).stride > 1) shade = anaglyph_of(flame_.stereo, shade, shade_at(Around(flame_, 1)));
    write_pixel(flame_, shade, format_);
  });
}

}  // namespace flambeau::develop
