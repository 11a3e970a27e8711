#include "program/shading.hpp"

#include <algorithm>
#include <cmath>

#include "expr/math.hpp"

namespace flambeau::program {
namespace {

using namespace expr;

constexpr double full_hit = full_light * full_weight / 256.0;

double effective_opacity(OpacityRule rule, const Xform& xform) {
  const double opacity = std::max(xform.opacity, 0.0);
  if (rule == OpacityRule::probability) return std::min(opacity, 1.0);
  return rule == OpacityRule::logarithmic ? std::pow(opacity, std::log2(10.0)) : opacity;
}

/// The most that one sample of the layer counts for.
double top_opacity(OpacityRule rule, const Layer& layer) {
  double top = 0;
  for (const Xform& xform : layer.xforms) {
    if (xform.weight > 0) top = std::max(top, effective_opacity(rule, xform));
  }
  return rule == OpacityRule::probability || top == 0 ? 1 : top;
}

/// Lights are 16 bits, so they are scaled to the brightest that the flame has.
double brightest(const Flame& flame) {
  double peak = 0;
  for (const Layer& layer : flame.layers) {
    double channel = 1;
    for (const Color& c : layer.palette.colors) channel = std::max({channel, c.r, c.g, c.b, c.a});
    peak = std::max(peak, layer.weight * top_opacity(flame.opacity_rule, layer) * channel);
  }
  return peak > 0 ? peak : 1;
}

/// Above 1 where blends are tabulated to soften the dither; below 1 where there are more entries than lights.
double lights_per_entry(const Palette& palette) {
  const auto entries = static_cast<double>(palette.colors.size());
  if (entries > most_lights) return (most_lights - 1) / (entries - 1);
  if (palette.mode == Palette::Mode::step || entries < 2) return 1;
  return std::max(1.0, std::floor((most_lights / 2.0 - 1) / (entries - 1)));
}

/// The palette around `position`, averaged under a tent of half-width `reach`. A reach of 1 interpolates.
std::array<double, 4> blend(const std::vector<Color>& colors, double position, double reach) {
  std::array<double, 4> sum{};
  double total = 0;
  const auto first = static_cast<std::size_t>(std::max(0.0, std::ceil(position - reach)));
  for (std::size_t i = first; i < colors.size() && static_cast<double>(i) < position + reach; ++i) {
    const double share = reach - std::abs(static_cast<double>(i) - position);
    const Color& c = colors[i];
    sum = {sum[0] + share * c.r, sum[1] + share * c.g, sum[2] + share * c.b, sum[3] + share * c.a};
    total += share;
  }
  for (double& channel : sum) channel /= total;
  return sum;
}

}  // namespace

double unit_hit(const Flame& flame) { return full_hit / brightest(flame); }

Shading::Shading(const Flame& flame, const Layer& layer, double unit_hit, bool hides)
    : flame_(flame),
      layer_(layer),
      unit_hit_(unit_hit),
      top_opacity_(top_opacity(flame.opacity_rule, layer)),
      uses_opacity_(hides ||
                    std::any_of(layer.xforms.begin(), layer.xforms.end(), [&](auto& x) { return opacity(x) != 1; })),
      lights_per_entry_(lights_per_entry(layer.palette)) {}

double Shading::opacity(const Xform& xform) const {
  return std::min(effective_opacity(flame_.opacity_rule, xform) / top_opacity_, 1.0);
}

Int Shading::shade(Real color, Real opacity, Int bits) const {
  const Palette& palette = layer_.palette;
  const auto entries = static_cast<double>(palette.colors.size());
  const double span = palette.span == Palette::Span::entries ? entries : entries - 1;
  const double last = std::round((entries - 1) * lights_per_entry_) * 256;
  Int position = min(max(to_int(color * uniform(span * lights_per_entry_ * 256)), Int(0)),
                     uniform_int(static_cast<std::int32_t>(last)));
  if (palette.mode == Palette::Mode::linear) position = position + (bits & 255);

  Int weight = full_weight;
  if (uses_opacity_) {
    // 16 bits leave room in a float for the weight's 8, so the sum never rounds up to the next whole number.
    const Real dither = to_real(shift_right_unsigned(bits, 16)) * 0x1p-16;
    weight = flame_.opacity_rule == OpacityRule::probability ? select_int(dither < opacity, full_weight, 0)
                                                             : to_int(opacity * full_weight + dither);
    position = position & ~255;
  }
  return position | weight;
}

Int Shading::color_detail(Int shade, const variations::Mark& mark, Int bits) const {
  constexpr int dropped_bits = 16 - film::color_bits;
  // These bits dither neither the palette nor the weight.
  const Int dither = bits >> 8 & ((1 << dropped_bits) - 1);
  const std::vector<Light> all = lights();
  Int detail;
  for (int c = 0; c < 3; ++c) {
    std::vector<Real> channel(all.size());
    std::ranges::transform(all, channel.begin(), [c](const Light& light) { return Real(light[c]); });
    const Real light = Table<Real>(channel)[shade >> 8] * mark.palette_share + mark.rgb[c] * uniform(unit_light());
    const Int whole = min(max(to_int(light + 0.5), Int(0)), Int(full_light));
    detail = detail | (whole + dither) >> dropped_bits << film::color_bits * c;
  }
  return detail;
}

double Shading::unit_light() const { return full_light * layer_.weight * top_opacity_ * (unit_hit_ / full_hit); }

std::vector<Light> Shading::lights() const {
  const std::vector<Color>& colors = layer_.palette.colors;
  const double scale = unit_light();
  std::vector<Light> lights(std::lround(static_cast<double>(colors.size() - 1) * lights_per_entry_) + 1);
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const auto color = blend(colors, static_cast<double>(i) / lights_per_entry_, std::max(1.0, 1 / lights_per_entry_));
    for (std::size_t c = 0; c < color.size(); ++c) {
      lights[i][c] = static_cast<std::uint16_t>(std::lround(std::max(color[c] * scale, 0.0)));
    }
  }
  return lights;
}

}  // namespace flambeau::program
