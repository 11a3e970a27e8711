#include "animate/palettes.hpp"

#include <algorithm>
#include <cmath>

namespace flambeau::animate {
namespace {

double reach_of(const Palette& palette) {
  return static_cast<double>(palette.colors.size() - (palette.span == Palette::Span::gaps ? 1 : 0));
}

Color color_at(const Palette& palette, double coordinate) {
  const std::size_t last = palette.colors.size() - 1;
  const double place = std::min(coordinate * reach_of(palette), static_cast<double>(last));
  const auto below = static_cast<std::size_t>(place);
  if (palette.mode == Palette::Mode::step) return palette.colors[below];
  return mix(palette.colors[below], palette.colors[std::min(below + 1, last)], place - std::floor(place));
}

/// What gives `palette`'s colours when it is looked up as `form` is.
Palette in_form_of(const Palette& palette, Palette form) {
  if (palette.colors.size() == form.colors.size()) {
    form.colors = palette.colors;
    return form;
  }
  const double middle = form.mode == Palette::Mode::step ? 0.5 : 0;
  for (std::size_t i = 0; i < form.colors.size(); ++i) {
    form.colors[i] = color_at(palette, (static_cast<double>(i) + middle) / reach_of(form));
  }
  return form;
}

}  // namespace

Palettes::Palettes(std::span<const Layer> keys, std::size_t first) : first_(first) {
  constexpr std::size_t fine = 256;
  const Palette& lead = keys[first].palette;
  Palette form = lead;
  for (const Layer& key : keys) {
    const Palette& own = key.palette;
    if (own.colors.size() == lead.colors.size() && own.mode == lead.mode && own.span == lead.span) continue;
    form.colors.resize(std::max({form.colors.size(), own.colors.size(), fine}));
  }
  for (const Layer& key : keys) {
    const Palette& palette = keys_.emplace_back(in_form_of(key.palette, form));
    std::ranges::transform(palette.colors, std::back_inserter(hsv_.emplace_back()), to_hsv);
  }
}

Color Palettes::blend_entry(std::size_t index, const Mixture& mixture, const Interpolation& way) const {
  using Colors = Interpolation::Colors;
  const auto channel = [&](double Color::*member) {
    return mixture.of([&](std::size_t key) { return keys_[key].colors[index].*member; });
  };
  const auto coordinate = [&](double Hsv::*member) {
    return mixture.of([&](std::size_t key) { return hsv_[key][index].*member; });
  };
  Color color{channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
  if (way.colors != Colors::rgb) {
    Hsv hsv{coordinate(&Hsv::hue), coordinate(&Hsv::saturation), coordinate(&Hsv::value)};
    // flam3's splines do not take the short way.
    if (way.colors == Colors::hsv_circular && mixture.count == 2) {
      const double gap = hsv_[1][index].hue - hsv_[0][index].hue;
      if (std::abs(gap) > 0.5) hsv.hue += std::copysign(1.0, gap) * mixture.shares[0];
    }
    color = mix(to_color(hsv, color.a), color, way.colors == Colors::hsv_circular ? way.rgb_share : 0);
  }
  for (double* value : {&color.r, &color.g, &color.b, &color.a}) *value = std::clamp(*value, 0.0, 1.0);
  return color;
}

Palette Palettes::blend(const Mixture& mixture, const Interpolation& way) const {
  Palette result = keys_[mixture.nearest];
  const double unswept = mixture.of([&](std::size_t key) { return key <= first_ ? 1 : 0; });
  for (std::size_t i = 0; i < result.colors.size(); ++i) {
    if (mixture.is_settled([&](std::size_t key) { return keys_[key].colors[i]; })) continue;
    if (way.colors == Interpolation::Colors::sweep) {
      const bool is_old = static_cast<double>(i) < unswept * static_cast<double>(result.colors.size());
      result.colors[i] = keys_[is_old ? first_ : first_ + 1].colors[i];
    } else {
      result.colors[i] = blend_entry(i, mixture, way);
    }
  }
  return result;
}

}  // namespace flambeau::animate
