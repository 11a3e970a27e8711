#include "format/write_palette.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>

namespace flambeau::format {
namespace {

int to_byte(double channel) { return static_cast<int>(std::lround(channel * 255)); }

bool is_bytes(const Color& color) {
  return color.a == 1 &&
         std::ranges::all_of(std::array{color.r, color.g, color.b}, [](double c) { return to_byte(c) / 255.0 == c; });
}

/// `channel` on a scale of 255, with few digits if they give it back exactly.
std::string out_of_255(double channel) {
  const double rounded = std::round(channel * 255e6) / 1e6;
  for (const double value :
       {rounded, channel * 255, std::nextafter(channel * 255, 0), std::nextafter(channel * 255, 256)}) {
    if (value / 255 == channel) return fmt::format("{}", value);
  }
  return fmt::format("{}", rounded);
}

std::string color_element(std::size_t index, const Color& color) {
  // A reader multiplies the colour by its alpha.
  const auto channel = [&](double value) { return out_of_255(color.a > 0 ? std::min(value / color.a, 1.0) : 0); };
  const std::string rgb = fmt::format("{} {} {}", channel(color.r), channel(color.g), channel(color.b));
  if (color.a == 1) return fmt::format("  <color index=\"{}\" rgb=\"{}\"/>\n", index, rgb);
  return fmt::format("  <color index=\"{}\" rgba=\"{} {}\"/>\n", index, rgb, out_of_255(color.a));
}

}  // namespace

std::string write_palette(const std::vector<Color>& colors, const Dialect& dialect) {
  const bool hex = std::ranges::all_of(colors, is_bytes);
  std::string text;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const Color& c = colors[i];
    if (hex) {
      text += fmt::format(FMT_COMPILE("{}{:06X}"), i % 8 == 0 ? "\n      " : "",
                          to_byte(c.r) << 16 | to_byte(c.g) << 8 | to_byte(c.b));
    } else {
      text += dialect.exact ? fmt::format("\n      {} {} {} {}", c.r, c.g, c.b, c.a) : color_element(i, c);
    }
  }
  if (!hex && !dialect.exact) return text;
  return fmt::format("  <palette count=\"{}\" format=\"{}\">{}\n  </palette>\n", colors.size(), hex ? "RGB" : "numbers",
                     text);
}

}  // namespace flambeau::format
