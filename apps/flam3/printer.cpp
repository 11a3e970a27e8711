#include "printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "environment.hpp"
#include "flambeau/breed.hpp"

namespace flambeau::cli::flam3 {
namespace {

struct Place {
  const char* name;
  const char* usual = nullptr;  ///< What is printed if the flame does not say.
};

// clang-format off
constexpr auto attribute_order = std::to_array<Place>({
    {"version"}, {"time"}, {"name"}, {"size"}, {"center"}, {"scale"}, {"zoom"}, {"rotate"}, {"supersample"}, {"filter"},
    {"filter_shape"}, {"temporal_filter_type", "box"}, {"temporal_filter_exp", "0"}, {"temporal_filter_width", "1"},
    {"quality"}, {"passes"}, {"temporal_samples", "1000"}, {"background"}, {"brightness"}, {"gamma"},
    {"highlight_power"}, {"vibrancy"}, {"estimator_radius"}, {"estimator_minimum"}, {"estimator_curve"},
    {"gamma_threshold"}, {"palette_mode"}, {"interpolation"}, {"interpolation_type", "log"},
    {"palette_interpolation", "hsv_circular"}, {"hsv_rgb_palette_blend"}});
// clang-format on

/// Puts the attributes in flam3's order, and leaves out those that it would.
void arrange_attributes(pugi::xml_node flame) {
  std::vector<std::pair<const char*, std::string>> arranged;
  for (const auto& [name, usual] : attribute_order) {
    const pugi::xml_attribute given = flame.attribute(name);
    if (given || usual != nullptr) arranged.emplace_back(name, given.as_string(usual));
  }
  flame.remove_attributes();
  for (const auto& [name, value] : arranged) Markup::set_attribute(flame, name, value);

  const auto is = [&](const char* name, std::string_view value) { return flame.attribute(name).value() == value; };
  const auto is_zero = [&](const char* name) { return flame.attribute(name).as_double() == 0; };
  if (!is("temporal_filter_type", "exp")) flame.remove_attribute("temporal_filter_exp");
  if (!is("interpolation", "smooth")) flame.remove_attribute("interpolation");
  if (is_zero("zoom")) flame.remove_attribute("zoom");
  if (!is("palette_interpolation", "hsv_circular") || is_zero("hsv_rgb_palette_blend")) {
    flame.remove_attribute("hsv_rgb_palette_blend");
  }
}

void keep_to_old_form(Markup& flame) {
  const std::vector<std::string> names = flam3_variations();
  const auto is_new = [&](const std::string& attribute) {
    return std::any_of(names.begin() + old_variation_count, names.end(),
                       [&](const std::string& name) { return attribute == name || attribute.starts_with(name + '_'); });
  };
  flame.hold_still();
  flame.element().remove_attribute("highlight_power");
  for (pugi::xml_node xform : xforms_of(flame.element())) {
    pugi::xml_attribute speed = xform.attribute("color_speed");
    speed.set_name("symmetry");
    speed.set_value(fmt::format("{}", 1 - 2 * speed.as_double()).c_str());
    std::vector<std::string> unknown{"animate", "chaos", "opacity"};
    for (const pugi::xml_attribute attribute : xform.attributes()) {
      if (is_new(attribute.name())) unknown.emplace_back(attribute.name());
    }
    for (const std::string& name : unknown) xform.remove_attribute(name.c_str());
  }
}

void cut_history(pugi::xml_node edit, int generations) {
  if (generations == 1) edit.remove_children();
  for (const pugi::xml_node parent : edit.children("edit")) cut_history(parent, generations - 1);
}

std::string indented_text(pugi::xml_node element) {
  std::ostringstream stream;
  element.print(stream, "   ");
  // pugixml puts a space before the end of an empty element, and flam3 does not.
  std::string result;
  std::istringstream lines(stream.str());
  for (std::string line; std::getline(lines, line); result += line + '\n') {
    if (line.ends_with(" />")) line.erase(line.size() - 3, 1);
  }
  return result;
}

}  // namespace

Printer::Printer()
    : hex_palette_(whole("hexpalette", 0) != 0),
      whole_colors_(is_set("intpalette")),
      old_form_(whole("flam27", 0) != 0),
      edit_depth_(whole("print_edit_depth", 0)) {}

std::string Printer::text_of(Markup flame, pugi::xml_node extras) const {
  pugi::xml_node element = flame.element();
  arrange_attributes(element);
  if (old_form_) keep_to_old_form(flame);
  for (const pugi::xml_attribute extra : extras.attributes()) flame.set(extra.name(), extra.value());
  if (edit_depth_ > 0) cut_history(element.child("edit"), edit_depth_);
  // The palette is most of a flame's text, and is quicker to write without a tree.
  element.insert_child_after("palette", xforms_of(element).back());
  constexpr std::string_view placeholder = "   <palette/>\n";
  std::string printed = indented_text(element);
  return printed.replace(printed.find(placeholder), placeholder.size(), palette_text(flame.colors()));
}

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
      lines += fmt::format("{}{:06x}", i % 8 == 0 ? "\n      " : "", static_cast<int>((r * 256 + g) * 256 + b));
    } else if (color.a == 1 || old_form_) {
      lines += fmt::format("   <color index=\"{}\" rgb=\"{} {} {}\"/>\n", i, r, g, b);
    } else {
      lines += fmt::format("   <color index=\"{}\" rgba=\"{} {} {} {}\"/>\n", i, r, g, b, level(color.a, 1));
    }
  }
  return hex_palette_ ? lines + "\n   </palette>\n" : lines;
}

}  // namespace flambeau::cli::flam3
