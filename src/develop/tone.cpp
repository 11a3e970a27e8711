#include "develop/tone.hpp"

#include <algorithm>
#include <cmath>

#include "expr/math.hpp"
#include "flame/curve.hpp"

namespace flambeau::develop {
namespace {

using namespace expr;

constexpr double tiny = 1e-30;

/// density^(1/gamma), eased into a straight line below the threshold so that single hits do not sparkle.
Real coverage(const Tone& tone, Real density) {
  const double threshold = std::max(tone.gamma_threshold, tiny);
  const Real curved = pow(density, uniform(1 / tone.gamma));
  const Real straight = density * uniform(std::pow(threshold, 1 / tone.gamma - 1));
  return select(density < uniform(threshold), lerp(straight, curved, density / uniform(threshold)), curved);
}

/// `light` × `gain`, with what would pass full brightness treated as the highlight power says.
Rgb tame_highlights(double power, const Rgb& light, Real gain) {
  const Real brightest = max(max(light[0], light[1]), max(light[2], tiny));
  const Real excess = gain * brightest;
  const Real saturation = pow(max(excess, 1), uniform(-std::max(power, 0.0)));
  const Real clipped_share = uniform(std::clamp(-power, 0.0, 1.0));
  Rgb tamed;
  for (std::size_t c = 0; c < tamed.size(); ++c) {
    const Real same_hue = 1 - (1 - light[c] / brightest) * saturation;
    tamed[c] = select(excess > 1, lerp(same_hue, gain * light[c], clipped_share), gain * light[c]);
  }
  return tamed;
}

Real apply_curve(const Curve& curve, Real value) {
  if (curve.points.empty()) return value;
  constexpr int pieces = 4096;
  std::vector<Real> heights;
  for (int i = 0; i <= pieces; ++i) {
    const double x = static_cast<double>(i) / pieces;
    heights.emplace_back(height_at(curve, x));
  }
  const Table<Real> table(heights);
  const Real position = clamp(value, 0, 1) * pieces;
  const Int piece = to_int(position);
  return lerp(table[piece], table[piece + 1], position - to_real(piece));
}

}  // namespace

Rgb tone_map(const Tone& tone, const Rgb& light, Real density) {
  const Real positive = max(density, tiny);
  const Real alpha = select(density > tiny, coverage(tone, positive), 0);
  const Real output_gain = uniform(tone.output_gain);
  Rgb color = tame_highlights(tone.highlight_power, light, uniform(tone.vibrancy) * output_gain * alpha / positive);
  const std::array background{tone.background.r, tone.background.g, tone.background.b};
  for (std::size_t c = 0; c < color.size(); ++c) {
    Real rest = (1 - min(alpha, 1)) * uniform(background[c]);
    if (tone.vibrancy != 1) rest += uniform(1 - tone.vibrancy) * pow(abs(light[c]), uniform(1 / tone.gamma));
    color[c] = clamp(color[c] + output_gain * rest, 0, 1);
  }
  return color;
}

Rgb apply_curves(const Tone& tone, const Rgb& color) {
  Rgb curved;
  for (std::size_t c = 0; c < color.size(); ++c) {
    curved[c] = apply_curve(tone.curves[c + 1], apply_curve(tone.curves[0], color[c]));
  }
  return curved;
}

}  // namespace flambeau::develop
