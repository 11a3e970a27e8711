#include "format/jwildfire.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "flame/views.hpp"
#include "flame/visit.hpp"
#include "format/colors.hpp"
#include "format/declared.hpp"
#include "format/effects.hpp"
#include "format/text.hpp"
#include "format/variation_names.hpp"

namespace flambeau::format::jwildfire {
namespace {

void read_zoom(Attributes& attributes, Flame& flame) {
  const double zoom = attributes.number({"cam_zoom"}, 1);
  if (zoom <= 0) throw Error(fmt::format("cam_zoom is {}; it must be above 0", zoom));
  flame.camera.zoom = 0;
  flame.camera.scale *= zoom;
  flame.backdrop.zoom = zoom;
}

/// A file's size is that of one view.
void add_up_views(Flame& flame) {
  const auto multiply = [](int& side, double factor) {
    side = static_cast<int>(std::clamp<double>(side * factor, INT_MIN, INT_MAX));
  };
  const auto [across, down] = views_along_sides(flame.stereo);
  multiply(flame.width, across);
  multiply(flame.height, down);
}

void read_filter_type(Attributes& attributes, Filter& filter) {
  const Attribute* type = attributes.take({"filter_type"});
  const bool is_adaptive =
      type != nullptr ? lower_case(trim(type->value)) == "adaptive" : filter.shape == FilterShape::mitchell_sinepow;
  filter.indicator = filter.indicator && is_adaptive;
}

void read_background(const Attributes& attributes, Flame& flame) {
  if (attributes.peek("background_type") == nullptr && attributes.peek("background") == nullptr)
    flame.backdrop.kind = Backdrop::Kind::gradient_2x2_c;
}

/// Early versions had these settings on each xform. The last that is above 0 counts for the whole flame.
void read_antialias_of_xforms(const Element& parent, Antialias& antialias) {
  for (const Element& child : parent.children) {
    if (child.name == "layer") read_antialias_of_xforms(child, antialias);
    if (!child.name.ends_with("xform") ||
        child.value("antialias_amount").size() + child.value("antialias_radius").size() == 0)
      continue;
    Attributes attributes(child);
    if (const double amount = attributes.number({"antialias_amount"}, 0); amount > 0) antialias.amount = amount;
    if (const double radius = attributes.number({"antialias_radius"}, 0); radius > 0) antialias.radius = radius;
  }
}

/// It draws as with the limit, where we would refuse the value.
void clamp_settings(Flame& flame) {
  flame.supersample = std::clamp(flame.supersample, 1, most_oversampling);
  flame.filter.radius = std::max(flame.filter.radius, 0.0);
  flame.tone.vibrancy = std::clamp(flame.tone.vibrancy, 0.0, 1.0);
  flame.post_blur.radius = std::max(flame.post_blur.radius, 0);
  flame.fps = std::clamp(flame.fps, 1.0, 1e6);
  flame.frame_count = std::max(flame.frame_count, 0);
  flame.trail.steps = std::max(flame.trail.steps, 0);
  if (flame.mirror.kind != Mirror::Kind::point) flame.mirror.order = std::max(flame.mirror.order, 1);
}

void round_to_bytes(Color& color) {
  color = from_bytes(std::round(color.r * 255), std::round(color.g * 255), std::round(color.b * 255));
}

}  // namespace

void read_flame(const Element& element, Attributes& attributes, Flame& flame) {
  read_zoom(attributes, flame);
  add_up_views(flame);
  read_filter_type(attributes, flame.filter);
  read_background(attributes, flame);
  read_antialias_of_xforms(element, flame.antialias);
  clamp_settings(flame);
}

void read_gradient_map(Attributes& attributes, Layer& layer) {
  for (const schema::Setting<Layer>& setting : schema::settings_of<Layer>()) {
    if (!setting.about.jwildfire.empty())
      read_as_jwildfire(attributes, setting.about.jwildfire, setting, setting.in(layer));
  }
}

void read_xform(const Element& element, Attributes& attributes, Xform& xform) {
  if (lower_case(trim(element.value("color_type"))) == "unset") attributes.take({"color_type"});
  attributes.take({"antialias_amount", "antialias_radius"});
  xform.color = std::clamp(xform.color, -1.0, 1.0);
  xform.color_speed = std::clamp(xform.color_speed, 0.0, 1.0);
  xform.opacity = element.name == "xform" ? std::clamp(xform.opacity, 0.0, 1.0) : 1;
}

void settle(Flame& flame) {
  Backdrop& backdrop = flame.backdrop;
  for (Color* color : {&flame.tone.background, &flame.fog.color, &backdrop.top_left, &backdrop.top_right,
                       &backdrop.bottom_left, &backdrop.bottom_right, &backdrop.middle}) {
    round_to_bytes(*color);
  }
  simplify_backdrop(flame);
  for_each_xform(flame, [](Xform& xform) { round_to_bytes(xform.target_color); });
  for (Layer& layer : flame.layers) {
    for (Color& color : layer.palette.colors) round_to_bytes(color);
  }
}

void note_weightless_strangers(const Attributes& attributes, std::set<std::string>& unsupported) {
  for (const Attribute* attribute : attributes.rest()) {
    const std::string name = lower_case(attribute->name);
    const bool may_act = name.starts_with("pre_") || name.starts_with("post_") || name.starts_with("dc_");
    if (may_act && attributes.peek(name + "_fx_priority") != nullptr && to_number(trim(attribute->value)) == 0) {
      unsupported.insert(without_instance(attribute->name));
    }
  }
}

Element with_groups_unpacked(const Element& xform) {
  constexpr std::string_view mark = "jwf_";
  Element unpacked{xform.name, xform.line, xform.attributes};
  for (const Element& child : xform.children) {
    if (child.name != "variationgroup") {
      unpacked.children.push_back(child);
      continue;
    }
    for (const Attribute& attribute : child.attributes) {
      if (attribute.name.starts_with(mark)) {
        unpacked.attributes.push_back({attribute.name.substr(mark.size()), attribute.value, attribute.line});
      }
    }
  }
  return unpacked;
}

}  // namespace flambeau::format::jwildfire
