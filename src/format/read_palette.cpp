#include "format/read_palette.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "flame/color.hpp"
#include "flame/limits.hpp"
#include "format/attributes.hpp"
#include "format/colors.hpp"
#include "format/text.hpp"

namespace flambeau::format {
namespace {

constexpr int usual_size = 256;

std::size_t declared_count(Attributes& attributes) {
  int count = 0;
  attributes.read({"count"}, count);
  if (count < 0) throw Error(fmt::format("the palette's count is {}; it must not be negative", count));
  return count;
}

void add_stop(Attributes attributes, std::map<int, Color>& stops) {
  int index = -1;
  attributes.read({"index"}, index);
  if (index < 0 || index >= limits::palette_entries) {
    throw Error(fmt::format("a <color> needs an index from 0 to {}", limits::palette_entries - 1));
  }
  double red = 0, green = 0, blue = 0, alpha = 255;
  attributes.read({"rgb"}, {&red, &green, &blue});
  attributes.read({"rgba"}, {&red, &green, &blue, &alpha});
  attributes.read({"a"}, alpha);
  const double share = std::clamp(alpha / 255, 0.0, 1.0);
  stops[index] = from_bytes(red * share, green * share, blue * share, alpha);
}

/// Early flam3 wrote a frame of an animation as a mix, in HSV, of two numbered palettes.
std::vector<Color> mixed_palettes(Attributes& attributes, NumberedPalettes& numbered) {
  const auto palette = [&](std::string_view index_name, std::string_view hue_name) {
    int index = 0;
    attributes.read({index_name}, index);
    return numbered.get(index, attributes.number({hue_name}, 0));
  };
  std::vector<Color> colors = palette("index0", "hue0");
  const std::vector<Color> others = palette("index1", "hue1");
  const double share = std::clamp(attributes.number({"blend"}, 0.5), 0.0, 1.0);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const Hsv from = to_hsv(colors[i]), to = to_hsv(others[i]);
    colors[i] = to_color({from.hue + share * std::remainder(to.hue - from.hue, 1.0),
                          std::lerp(from.saturation, to.saturation, share), std::lerp(from.value, to.value, share)});
  }
  return colors;
}

/// Our own spelling: red, green, blue and alpha from 0 to 1.
std::vector<Color> listed_colors(std::string_view text) {
  const std::vector<double> numbers = to_numbers("the palette", text, 0, std::size_t{4} * limits::palette_entries);
  if (numbers.size() % 4 != 0) throw Error("the palette ends in the middle of a colour");
  const auto channel = [&](std::size_t i) { return std::clamp(numbers[i], 0.0, 1.0); };
  std::vector<Color> colors;
  for (std::size_t i = 0; i < numbers.size(); i += 4)
    colors.push_back({channel(i), channel(i + 1), channel(i + 2), channel(i + 3)});
  return colors;
}

}  // namespace

std::vector<Color> read_palette_element(const Element& element, NumberedPalettes& numbered) {
  return at_line(element.line, [&] {
    Attributes attributes(element);
    if (attributes.peek("index0") != nullptr) return mixed_palettes(attributes, numbered);
    if (const Attribute* data = attributes.peek("data"))
      return hex_colors(data->value, HexLayout::padded_rgb, declared_count(attributes));
    if (lower_case(element.value("format")) == "numbers") return listed_colors(element.text);
    constexpr std::array<std::string_view, 2> formats{"rgb", "rgba"};
    HexLayout layout = HexLayout::rgb;
    attributes.read({"format"}, layout, formats);
    return hex_colors(element.text, layout, declared_count(attributes));
  });
}

std::vector<Color> read_colors(const Element& parent, NumberedPalettes& numbered) {
  std::vector<Color> colors;
  std::map<int, Color> stops;
  for (const Element& child : parent.children) {
    if (child.name == "color") at_line(child.line, [&] { add_stop(Attributes(child), stops); });
    if (child.name != "colors" && child.name != "palette") continue;
    colors = read_palette_element(child, numbered);
    stops.clear();
  }
  if (stops.empty()) return colors;
  if (colors.empty()) return fill_between(stops, std::max(usual_size, stops.rbegin()->first + 1));
  colors.resize(std::max<std::size_t>(colors.size(), stops.rbegin()->first + 1));
  for (const auto& [index, color] : stops) colors[index] = color;
  return colors;
}

}  // namespace flambeau::format
