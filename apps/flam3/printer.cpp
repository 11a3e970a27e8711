#include "printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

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

double number_of(const xml::Node& element, const char* name) {
  return std::strtod(element.value(name).c_str(), nullptr);
}

/// Puts the attributes in flam3's order, and leaves out those that it would.
void arrange_attributes(xml::Node& flame) {
  xml::Node arranged;
  for (const auto& [name, usual] : attribute_order) {
    const std::string* const given = flame.find(name);
    if (given != nullptr || usual != nullptr) arranged.set(name, given != nullptr ? *given : usual);
  }
  flame.attributes = std::move(arranged.attributes);

  if (flame.value("temporal_filter_type") != "exp") flame.remove("temporal_filter_exp");
  if (flame.value("interpolation") != "smooth") flame.remove("interpolation");
  if (number_of(flame, "zoom") == 0) flame.remove("zoom");
  if (flame.value("palette_interpolation") != "hsv_circular" || number_of(flame, "hsv_rgb_palette_blend") == 0) {
    flame.remove("hsv_rgb_palette_blend");
  }
}

void keep_to_old_form(Markup& flame) {
  const std::vector<std::string> names = flam3_variations();
  const auto is_new = [&](const std::string& attribute) {
    return std::any_of(names.begin() + old_variation_count, names.end(),
                       [&](const std::string& name) { return attribute == name || attribute.starts_with(name + '_'); });
  };
  flame.hold_still();
  flame.element().remove("highlight_power");
  for (xml::Node& xform : flame.xforms()) {
    for (auto& attribute : xform.attributes) {
      if (attribute.first == "color_speed")
        attribute = {"symmetry", fmt::format("{}", 1 - 2 * number_of(xform, "color_speed"))};
    }
    for (const char* name : {"animate", "chaos", "opacity"}) xform.remove(name);
    std::erase_if(xform.attributes, [&](const auto& attribute) { return is_new(attribute.first); });
  }
}

/// Leaves so many generations of <edit> elements below `element`.
void cut_history(xml::Node& element, int generations) {
  for (xml::Node& edit : element.children) {
    if (edit.name != "edit") continue;
    if (generations == 1) edit.children.clear();
    cut_history(edit, generations - 1);
  }
}

}  // namespace

Printer::Printer()
    : hex_palette_(whole("hexpalette", 0) != 0),
      whole_colors_(is_set("intpalette")),
      old_form_(whole("flam27", 0) != 0),
      edit_depth_(whole("print_edit_depth", 0)) {}

std::string Printer::text_of(Markup flame, const xml::Node& extras) const {
  xml::Node& element = flame.element();
  arrange_attributes(element);
  if (old_form_) keep_to_old_form(flame);
  for (const auto& [name, value] : extras.attributes) flame.set(name, value);
  if (edit_depth_ > 0) cut_history(element, edit_depth_);
  // The palette is most of a flame's text, and is quicker to write without a tree.
  element.children.insert(element.children.begin() + (&flame.xforms().back() + 1 - element.children.data()),
                          xml::Node{"palette"});
  constexpr std::string_view placeholder = "   <palette/>\n";
  std::string printed = xml::write(element, "   ");
  return printed.replace(printed.find(placeholder), placeholder.size(), palette_text(flame.colors()));
}

}  // namespace flambeau::cli::flam3
