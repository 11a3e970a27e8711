#include "flame/color.hpp"

#include <algorithm>
#include <cmath>

namespace flambeau {

Hsv to_hsv(const Color& color) {
  const auto [low, high] = std::minmax({color.r, color.g, color.b});
  const double chroma = high - low;
  if (chroma <= 0 || high <= 0) return {0, 0, high};
  const double sixths = high == color.r   ? (color.g - color.b) / chroma
                        : high == color.g ? 2 + (color.b - color.r) / chroma
                                          : 4 + (color.r - color.g) / chroma;
  return {sixths / 6 + (sixths < 0 ? 1 : 0), chroma / high, high};
}

Color to_color(const Hsv& hsv, double alpha) {
  const auto channel = [&](double own_hue) {
    const double sixths_away = 6 * std::abs(std::remainder(hsv.hue - own_hue, 1.0));
    return hsv.value * (1 - hsv.saturation * std::clamp(sixths_away - 1, 0.0, 1.0));
  };
  return {channel(0), channel(1.0 / 3), channel(2.0 / 3), alpha};
}

Color mix(const Color& from, const Color& to, double share) {
  return {std::lerp(from.r, to.r, share), std::lerp(from.g, to.g, share), std::lerp(from.b, to.b, share),
          std::lerp(from.a, to.a, share)};
}

void rotate_hue(std::vector<Color>& colors, double turns) {
  if (turns == 0) return;
  for (Color& color : colors) {
    Hsv hsv = to_hsv(color);
    hsv.hue += turns;
    color = to_color(hsv, color.a);
  }
}

}  // namespace flambeau
