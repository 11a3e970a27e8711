#include <algorithm>
#include <cmath>

#include "flambeau/palette.hpp"
#include "flame/color.hpp"
#include "palette/entries.hpp"

namespace flambeau::palette {
namespace {

void check_adjustments(const PaletteAdjustments& by) {
  constexpr double far = 1e6;
  check_range("the frequency", by.frequency, 1, 64);
  check_range("the shift", by.shift, -far, far);
  check_range("the blur", by.blur, 0, 1);
  check_range("the hue", by.hue, -far, far);
  check_range("the saturation", by.saturation, -1, 1);
  check_range("the brightness", by.brightness, -1, 1);
  check_range("the contrast", by.contrast, -1, 1);
}

Colors rearranged(const Colors& colors, int frequency, double shift) {
  const std::size_t count = colors.size();
  const auto moved = static_cast<std::size_t>(std::round((shift - std::floor(shift)) * static_cast<double>(count)));
  Colors result(count);
  for (std::size_t i = 0; i < count; ++i) result[(i + moved) % count] = colors[i * frequency % count];
  return result;
}

/// Nearly a Gaussian, in a time that does not depend on its width. The ends do not mix with each other.
void blur_entries(Colors& colors, double deviation) {
  constexpr int passes = 4;
  // A pass that carries on a share c of what came before has the variance c / (1 - c)^2.
  const double variance = deviation * deviation / passes;
  const double carried = 2 * variance / (2 * variance + 1 + std::sqrt(4 * variance + 1));
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t i = 1; i < colors.size(); ++i) colors[i] = mix(colors[i], colors[i - 1], carried);
    std::ranges::reverse(colors);
  }
}

double luma_of(const Color& color) { return 0.2126 * color.r + 0.7152 * color.g + 0.0722 * color.b; }

void change_channels(Color& color, const auto& change) {
  for (double* channel : {&color.r, &color.g, &color.b}) *channel = std::clamp(change(*channel), 0.0, 1.0);
}

void regrade(Colors& colors, const PaletteAdjustments& by) {
  rotate_hue(colors, by.hue / 360);
  double mean = 0;
  for (Color& color : colors) {
    change_channels(color, [&, grey = luma_of(color)](double c) { return std::lerp(grey, c, 1 + by.saturation); });
    // Brightening by a factor would clip, and so change hues.
    change_channels(color, [&](double c) {
      return by.brightness > 0 ? std::pow(c, 1 / (1 + 2 * by.brightness)) : c * (1 + by.brightness);
    });
    mean += luma_of(color) / static_cast<double>(colors.size());
  }
  for (Color& color : colors) change_channels(color, [&](double c) { return std::lerp(mean, c, 1 + by.contrast); });
}

}  // namespace
}  // namespace flambeau::palette

flambeau::Palette flambeau::adjusted(Palette palette, const PaletteAdjustments& adjustments) {
  using namespace flambeau::palette;
  check_colors(palette.colors);
  check_adjustments(adjustments);
  if (adjustments.reverse) std::ranges::reverse(palette.colors);
  if (adjustments == PaletteAdjustments{.reverse = adjustments.reverse}) return palette;
  Colors colors = rearranged(finely(palette), adjustments.frequency, adjustments.shift);
  blur_entries(colors, adjustments.blur * static_cast<double>(colors.size()) / 8);
  regrade(colors, adjustments);
  palette.colors.resize(colors.size());
  std::ranges::transform(colors, palette.colors.begin(), rounded);
  return palette;
}
