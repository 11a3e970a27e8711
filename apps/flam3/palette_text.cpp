#include <fmt/compile.h>

#include <algorithm>
#include <cmath>

#include "printer.hpp"

namespace flambeau::cli::flam3 {

std::string Printer::palette_text(const std::vector<Color>& colors) const {
  std::string lines = hex_palette_ ? fmt::format(R"(   <palette count="{}" format="RGB">)", colors.size()) : "";
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const Color& color = colors[i];
    // A reader multiplies the colour by its alpha.
    const auto level = [&](double channel, double alpha) {
      const double value = alpha > 0 ? 255 * std::min(channel / alpha, 1.0) : 0;
      return whole_colors_ || hex_palette_ ? std::rint(value) : std::rint(value * 1e6) / 1e6;
    };
    const double r = level(color.r, color.a), g = level(color.g, color.a), b = level(color.b, color.a);
    if (hex_palette_) {
      lines +=
          fmt::format(FMT_COMPILE("{}{:06x}"), i % 8 == 0 ? "\n      " : "", static_cast<int>((r * 256 + g) * 256 + b));
    } else if (color.a == 1 || old_form_) {
      lines += fmt::format(FMT_COMPILE("   <color index=\"{}\" rgb=\"{} {} {}\"/>\n"), i, r, g, b);
    } else {
      lines += fmt::format("   <color index=\"{}\" rgba=\"{} {} {} {}\"/>\n", i, r, g, b, level(color.a, 1));
    }
  }
  return hex_palette_ ? lines + "\n   </palette>\n" : lines;
}

}  // namespace flambeau::cli::flam3
