#include "develop/density.hpp"

#include <algorithm>
#include <cmath>

#include "develop/tone.hpp"
#include "flame/envelope.hpp"
#include "flame/filter.hpp"
#include "flame/panorama.hpp"
#include "program/hsl.hpp"

namespace flambeau::develop {
namespace {

using namespace variations;

/// log(1 + x) / x, which a float cannot get from the logarithm when x is small.
Real log_ratio(Real x) { return select(x < 0.02, 1 - x * (0.5 - x * (1.0 / 3 - x * 0.25)), log(1 + x) / x); }

Rgb mixed(const Mixer& mixer, const Rgb& mean, double brightest) {
  const auto share = [&](std::size_t to, std::size_t from, Real value) -> Real {
    const std::size_t number = 3 * to + from;
    if (number >= mixer.curves.size() || mixer.curves[number].keys.empty()) return to == from ? value : 0;
    const Envelope& curve = mixer.curves[number];
    return tabulated([&](double x) { return value_at(curve, x * brightest); }, 1024, value / uniform(brightest));
  };
  if (mixer.mode == Mixer::Mode::brightness) {
    const Real brightness = max(program::luma(mean), 1e-20), gain = share(0, 0, brightness) / brightness;
    return {gain * mean[0], gain * mean[1], gain * mean[2]};
  }
  Rgb color;
  for (std::size_t to = 0; to < 3; ++to) {
    for (std::size_t from = 0; from < 3; ++from) {
      if (from == to || mixer.mode == Mixer::Mode::full) color[to] += share(to, from, mean[from]);
    }
  }
  return color;
}

}  // namespace

Light true_sums(Light sums, double low) {
  for (int c = 0; c < 3 && low != 0; ++c) sums[c] += uniform(low) * sums[3];
  return sums;
}

Real log_density(const Flame& flame, const Exposure& exposure, Real hits, double glowing_hits) {
  const Tone& tone = flame.tone;
  const Views views(flame);
  const double supersample = flame.supersample, pixels = 1.0 * flame.width * flame.height;
  double per_hit = cells_per_square(flame) / exposure.iterations * views.count();
  double quality = exposure.iterations / pixels, gain = tone.brightness * tone.exposure * tone.contrast;
  double as_samples = 1, glow = tone.low_density_brightness;
  if (flame.tone_rule == ToneRule::jwildfire) {
    // It plays more samples for its filter's border, and counts each for one of its moments.
    const double border = 2.0 * filter_border(flame.filter, flame.supersample) / supersample;
    const double moments = flame.trail.steps + 1;
    as_samples = (1 + border / views.width) * (1 + border / views.height);
    quality /= samples_per_pixel(flame);
    per_hit = as_samples / moments * (cells_per_square(flame) / (supersample * supersample)) /
              (quality * views.width * views.height);
    const int order = flame.mirror.kind == Mirror::Kind::point ? flame.mirror.order : mirror_copies(flame);
    gain *= supersample * moments / order;
    if (moments > 1) glow = 0;
  }
  if (tone.density_scale > 0) per_hit = tone.density_scale;
  const Real per_count = uniform(per_hit / tone.contrast / exposure.unit_hit);
  const Real factor = uniform(gain) * per_count * log_ratio(hits * per_count);
  if (glow == 0) return factor;
  const Real samples = hits * uniform(as_samples / exposure.unit_hit);
  return factor +
         uniform(glow * supersample / (tone.contrast * quality)) / ((samples + 1) * max(hits, uniform(glowing_hits)));
}

Light graded(const Flame& flame, Light sums, double brightest) {
  const Tone& tone = flame.tone;
  if (flame.mixer.mode != Mixer::Mode::off) {
    const Real per_hit = 1 / max(sums[3], 1);
    const Rgb color = mixed(flame.mixer, {sums[0] * per_hit, sums[1] * per_hit, sums[2] * per_hit}, brightest);
    for (int c = 0; c < 3; ++c) sums[c] = color[c] * sums[3];
  }
  const std::array balance{tone.balance_red, tone.balance_green, tone.balance_blue};
  if (balance == std::array{1.0, 1.0, 1.0} && tone.white_level == Tone().white_level) return sums;
  for (int c = 0; c < 3; ++c) sums[c] *= uniform(balance[c] * Tone().white_level / tone.white_level);
  return sums;
}

Light smeared(const PostBlur& blur, const Around& around, int sums, double low) {
  const double sharp = std::clamp(blur.fade, 0.0, 1.0);
  const auto smear = [&](double falloff) {
    return square_kernel(blur.radius, [&](int dx, int dy) {
      return (1 - sharp) * std::exp2(-falloff * std::hypot(dx, dy) / blur.radius) + (dx == 0 && dy == 0 ? sharp : 0);
    });
  };
  // Every cell of a smear counts as a whole hit.
  const std::vector<Real> faded = around.sums(sums, 4, smear(blur.falloff));
  Light light = true_sums({faded[0], faded[1], faded[2], faded[3]}, low);
  light[3] = around.sums(sums + 3, 1, smear(0))[0];
  return true_sums(light, -low);
}

}  // namespace flambeau::develop
