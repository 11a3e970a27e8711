#include "program/shading.hpp"

#include <algorithm>
#include <cmath>

#include "animate/tracks.hpp"
#include "expr/math.hpp"
#include "program/coloring.hpp"

namespace flambeau::program {
namespace {

using namespace expr;

constexpr double full_hit = full_light * full_weight / 256.0;

double effective_opacity(OpacityRule rule, const Xform& xform) {
  const double opacity = std::max(xform.opacity, 0.0);
  if (rule == OpacityRule::probability) return std::min(opacity, 1.0);
  return rule == OpacityRule::logarithmic ? std::pow(opacity, std::log2(10.0)) : opacity;
}

/// A solid's sample cannot count in part.
OpacityRule rule_of(const Flame& flame) { return flame.solid ? OpacityRule::probability : flame.opacity_rule; }

/// What a layer's weight does to its hits and to its colours.
std::pair<double, double> weights_of(const Flame& flame, const Layer& layer) {
  if (flame.tone_rule == ToneRule::flam3) return {layer.weight, layer.weight};
  // JWildfire's post blur passes it over.
  return {1, flame.post_blur.radius > 0 ? 1 : layer.weight};
}

/// The most that one sample of the layer counts for.
double top_opacity(OpacityRule rule, const Layer& layer) {
  double top = 0;
  for (const Xform& xform : layer.xforms) {
    if (xform.weight > 0) top = std::max(top, effective_opacity(rule, xform));
  }
  return rule == OpacityRule::probability || top == 0 ? 1 : top;
}

/// Above 1 where blends are tabulated to soften the dither; below 1 where there are more entries than lights.
double lights_per_entry(const Palette& palette, std::size_t count) {
  const auto entries = static_cast<double>(count);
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

Gamut::Gamut(const Flame& flame) {
  const bool moves = !flame.tracks.empty() || flame.trail.steps > 0;
  const std::vector<Flame> moments = moves ? animate::moments_of(flame) : std::vector<Flame>();
  struct Extent {
    double hit, high;
  };
  std::vector<Extent> extents;
  for (const Flame& moment : moves ? moments : std::span(&flame, 1)) {
    for (const Layer& layer : moment.layers) {
      const auto [hit, color] = weights_of(moment, layer);
      const ColorRange range = color_range(moment, layer);
      const double opacity = top_opacity(rule_of(moment), layer);
      if (hit > 0) low = std::min(low, range.low * color / hit);
      extents.push_back({hit * opacity, color * opacity * range.high});
    }
  }
  for (const auto [hit, high] : extents) span = std::max({span, hit, high - low * hit});
  for (const Extent& extent : extents) heaviest_hit = std::max(heaviest_hit, extent.hit);
  if (span == 0) span = 1;
  if (heaviest_hit == 0) heaviest_hit = span;
}

double Gamut::unit_hit() const { return full_hit / span; }

double unit_hit(const Flame& flame) { return Gamut(flame).unit_hit(); }

Shading::Shading(const Flame& flame, const Layer& layer, const View& view, bool hides)
    : flame_(flame),
      layer_(layer),
      view_(view),
      rule_(rule_of(flame)),
      top_opacity_(top_opacity(rule_, layer)),
      uses_opacity_(hides ||
                    std::any_of(layer.xforms.begin(), layer.xforms.end(), [&](auto& x) { return opacity(x) != 1; })),
      entries_(layer.palette.colors) {
  if (layer.palette.span == Palette::Span::nearest && layer.palette.mode == Palette::Mode::linear) {
    // JWildfire's smooth gradient is black beyond its ends.
    padding_ = 1;
    entries_.insert(entries_.begin(), Color());
    entries_.emplace_back();
  }
  lights_per_entry_ = lights_per_entry(layer.palette, entries_.size());
}

double Shading::opacity(const Xform& xform) const {
  return std::min(effective_opacity(rule_, xform) / top_opacity_, 1.0);
}

Int Shading::shade(Real color, Real opacity, Int bits) const {
  const Palette& palette = layer_.palette;
  const double last = std::round(static_cast<double>(entries_.size() - 1) * lights_per_entry_) * 256;
  Real place = color * uniform(palette_span(palette) * lights_per_entry_ * 256);
  if (palette.span == Palette::Span::nearest) place += uniform(first_place() * 256);
  Int position = max(min(to_int(place), uniform_int(static_cast<std::int32_t>(last))), Int(0));
  if (palette.mode == Palette::Mode::linear) position = position + (bits & 255);
  const Int low_bits = weight(opacity, bits);
  return (uses_opacity_ ? position & ~255 : position) | low_bits;
}

Int Shading::weight(Real opacity, Int bits) const {
  if (!uses_opacity_) return full_weight;
  // 16 bits leave room in a float for the weight's 8, so the sum never rounds up to the next whole number.
  const Real dither = to_real(shift_right_unsigned(bits, 16)) * 0x1p-16;
  return rule_ == OpacityRule::probability ? select_int(dither < opacity, full_weight, 0)
                                           : to_int(opacity * full_weight + dither);
}

double Shading::first_place() const {
  if (layer_.palette.span != Palette::Span::nearest) return 0;
  return (padding_ > 0 ? padding_ : 0.5) * lights_per_entry_;
}

double Shading::mean_light(double color) const {
  const double last = std::round(static_cast<double>(entries_.size() - 1) * lights_per_entry_);
  const double place = std::clamp(color * palette_span(layer_.palette) * lights_per_entry_ + first_place(), 0.0, last);
  return layer_.palette.mode == Palette::Mode::linear ? place : std::floor(place);
}

variations::Rgb Shading::color_of(Int shade, const variations::Mark& mark) const {
  const std::vector<std::array<double, 4>> all = colors();
  variations::Rgb color;
  for (int c = 0; c < 3; ++c) {
    std::vector<Real> channel(all.size());
    std::ranges::transform(all, channel.begin(), [c](const auto& entry) { return entry[c]; });
    color[c] = Table<Real>(channel)[shade >> 8] * mark.palette_share + mark.rgb[c];
  }
  return color;
}

double Shading::color_weight() const { return weights_of(flame_, layer_).second; }

Int Shading::color_detail(const variations::Rgb& color, Int bits) const {
  constexpr int dropped_bits = 16 - film::color_bits;
  // These bits dither neither the palette nor the weight.
  const Int dither = bits >> 8 & ((1 << dropped_bits) - 1);
  const auto [black, white] = black_and_white();
  Int detail;
  for (int c = 0; c < 3; ++c) {
    const Int whole = min(max(to_int(color[c] * uniform(white) + uniform(black + 0.5)), Int(0)), Int(full_light));
    detail = detail | (whole + dither) >> dropped_bits << film::color_bits * c;
  }
  return detail;
}

double Shading::unit_light() const {
  return full_light * weights_of(flame_, layer_).first * top_opacity_ * (view_.unit_hit / full_hit);
}

std::pair<double, double> Shading::black_and_white() const {
  return {-view_.low * std::round(unit_light()),
          full_light * color_weight() * top_opacity_ * (view_.unit_hit / full_hit)};
}

std::vector<std::array<double, 4>> Shading::colors() const {
  std::vector<std::array<double, 4>> all(std::lround(static_cast<double>(entries_.size() - 1) * lights_per_entry_) + 1);
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = blend(entries_, static_cast<double>(i) / lights_per_entry_, std::max(1.0, 1 / lights_per_entry_));
  return all;
}

std::vector<Light> Shading::lights() const {
  const auto [black, white] = black_and_white();
  const double hit = unit_light();
  const auto whole = [](double light) {
    return static_cast<std::uint16_t>(std::lround(std::clamp(light, 0.0, 65535.0)));
  };
  std::vector<Light> lights;
  for (const auto [r, g, b, a] : colors())
    lights.push_back(
        {whole(r * white + a * black), whole(g * white + a * black), whole(b * white + a * black), whole(a * hit)});
  return lights;
}

}  // namespace flambeau::program
