#include "palette/oklab.hpp"

#include <algorithm>
#include <cmath>

#include "palette/entries.hpp"

namespace flambeau::palette {

Oklab to_oklab(const Color& color) {
  const auto decode = [](double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  const double r = decode(color.r), g = decode(color.g), b = decode(color.b);
  const double l = std::cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b),
               m = std::cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b),
               s = std::cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
  return {
      0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
      {1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s, 0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s}};
}

Color from_oklab(Oklab color) {
  const auto encode = [](double light) {
    return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
  };
  constexpr double grey = 1e-4;
  for (;; color.tint *= 0.98) {
    const auto cone = [&](double a, double b) {
      return std::pow(color.lightness + a * color.tint.real() + b * color.tint.imag(), 3);
    };
    const double l = cone(0.3963377774, 0.2158037573), m = cone(-0.1055613458, -0.0638541728),
                 s = cone(-0.0894841775, -1.2914855480);
    const double r = 4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
                 g = -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
                 b = -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s;
    if ((std::min({r, g, b}) >= 0 && std::max({r, g, b}) <= 1) || std::abs(color.tint) < grey)
      return rounded({encode(r), encode(g), encode(b)});
  }
}

Oklab blend(const Oklab& from, const Oklab& to, double share) {
  return {std::lerp(from.lightness, to.lightness, share), (1 - share) * from.tint + share * to.tint};
}

}  // namespace flambeau::palette
