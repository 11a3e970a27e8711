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

/// What the curves make of black.
double lift(const Tone& tone, std::size_t channel) {
  const auto through = [](const Curve& curve, double x) {
    return curve.points.empty() ? x : std::clamp(height_at(curve, x), 0.0, 1.0);
  };
  return through(tone.curves[channel + 1], through(tone.curves[0], 0));
}

/// Undoes sRGB's encoding, also above 1.
Real to_linear(Real value) { return select(value <= 0.04045, value / 12.92, pow((value + 0.055) / 1.055, 2.4)); }

}  // namespace

Shade tone_map(const Tone& tone, const Rgb& light, Real density, PixelFormat format) {
  const Real positive = max(density, tiny);
  const Real alpha = select(density > tiny, coverage(tone, positive), 0);
  const Real output_gain = uniform(tone.output_gain);
  Rgb color = tame_highlights(tone.highlight_power, light, uniform(tone.vibrancy) * output_gain * alpha / positive);
  const Color behind = format.alpha ? Color{} : tone.background;
  const std::array background{behind.r, behind.g, behind.b};
  const double brightest = format.depth == Depth::linear && !tone.early_clip ? 1e4 : 1;
  for (std::size_t c = 0; c < color.size(); ++c) {
    Real rest = (1 - min(alpha, 1)) * uniform(background[c]);
    if (tone.vibrancy != 1) rest += uniform(1 - tone.vibrancy) * pow(abs(light[c]), uniform(1 / tone.gamma));
    color[c] = clamp(color[c] + output_gain * rest, 0, brightest);
  }
  return {color, min(alpha, 1)};
}

Shade finish_shade(const Tone& tone, const Shade& shade, PixelFormat format) {
  const bool linear = format.depth == Depth::linear;
  Shade done{{}, clamp(shade.alpha, 0, 1)};
  for (std::size_t c = 0; c < done.color.size(); ++c) {
    const Real value = shade.color[c];
    done.color[c] = apply_curve(tone.curves[c + 1], apply_curve(tone.curves[0], linear ? min(value, 1) : value));
    if (linear) done.color[c] = max(done.color[c], 0) + max(value - 1, 0);
    if (format.alpha) done.color[c] = max(done.color[c] - (1 - done.alpha) * uniform(lift(tone, c)), 0);
  }
  // With no less alpha than colour, dividing by it clips nothing, so the picture over black is the opaque one.
  if (format.alpha) done.alpha = min(max(max(done.alpha, done.color[0]), max(done.color[1], done.color[2])), 1);
  for (Real& channel : done.color) {
    if (linear) {
      channel = to_linear(channel);
    } else if (format.alpha) {
      channel = channel / max(done.alpha, tiny);
    }
  }
  // Alpha follows the colours, or white light would darken a white ground.
  if (linear) done.alpha = min(to_linear(done.alpha), 1);
  return done;
}

}  // namespace flambeau::develop
