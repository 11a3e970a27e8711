#include "format/chaotica.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "flame/color.hpp"
#include "flame/curve.hpp"
#include "flame/limits.hpp"
#include "format/attributes.hpp"
#include "format/dialect.hpp"
#include "format/text.hpp"

namespace flambeau::format {
namespace {

// A look-up that finds nothing gives an empty element, so that look-ups can be chained.
const Element absent;

const Element& tagged(const Element& parent, std::string_view tag) {
  const auto found = std::ranges::find(parent.children, tag, &Element::name);
  return found == parent.children.end() ? absent : *found;
}

const Element& named(const Element& parent, std::initializer_list<std::string_view> lower_names) {
  const auto found = std::ranges::find_if(parent.children, [&](const Element& child) {
    return std::ranges::find(lower_names, lower_case(child.value("name"))) != lower_names.end();
  });
  return found == parent.children.end() ? absent : *found;
}

/// What a value holds. An animated one holds a curve, and counts as it starts.
Attribute content(const Element& value) {
  const std::vector<std::string_view> keys =
      split_words(tagged(named(tagged(value, "curve"), {"values"}), "values").text);
  return {std::string(value.value("name")), std::string(keys.empty() ? trim(value.text) : keys.front()), value.line};
}

double number(const Element& parent, std::string_view name, double fallback) {
  const Attribute value = content(named(parent, {name}));
  return value.value.empty() ? fallback : number_of(value);
}

std::vector<double> numbers(const Element& parent, std::string_view name, std::size_t count, std::size_t most) {
  const Attribute value = content(named(parent, {name}));
  return value.value.empty() ? std::vector<double>(count) : numbers_of(value, count, most);
}

std::vector<double> table(const Element& element, std::size_t most) {
  const Element& values = tagged(element, "values");
  return numbers_of({std::string(element.value("name")), values.text, values.line}, 0, most);
}

void set(Element& target, std::string_view name, const std::vector<double>& values) {
  target.attributes.push_back({std::string(name), fmt::format("{}", fmt::join(values, " ")), target.line});
}

void copy(Element& target, std::string_view name, const Element& value) {
  if (&value != &absent) target.attributes.push_back({std::string(name), content(value).value, value.line});
}

std::vector<Curve::Point> curve_points(const Element& curve) {
  // Old files leave the two tables unnamed.
  const auto column = [&](std::string_view name, std::size_t place) {
    const bool by_place = &named(curve, {"knots", "values"}) == &absent && curve.children.size() == 2;
    return table(by_place ? curve.children[place] : named(curve, {name}), limits::curve_points);
  };
  const std::vector<double> x = column("knots", 0), y = column("values", 1);
  if (x.size() != y.size())
    throw Fault(curve.line, fmt::format("a curve has {} knots and {} values", x.size(), y.size()));
  std::vector<Curve::Point> points;
  points.reserve(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) points.push_back({x[i], y[i]});
  std::ranges::stable_sort(points, {}, &Curve::Point::x);
  return points;
}

void add_affine(Element& xform, std::string_view name, const Element& affine) {
  const auto axis = [&](char letter, double usual_degrees) {
    const double angle = number(affine, fmt::format("{}_axis_angle", letter), usual_degrees) * std::numbers::pi / 180;
    const double length = number(affine, fmt::format("{}_axis_length", letter), 1);
    // A right angle must give an exact zero, or an identity would not be one.
    const auto tidy = [](double value) { return std::abs(value) < 1e-15 ? 0 : value; };
    return std::pair(length * tidy(std::cos(angle)), length * tidy(std::sin(angle)));
  };
  const auto [a, b] = axis('x', 0);
  const auto [c, d] = axis('y', 90);
  const std::vector<double> offset = numbers(affine, "offset", 2, 2);
  set(xform, name, {a, b, c, d, offset[0], offset[1]});
}

void add_variation(Element& xform, std::string_view stage, const Element& variation) {
  static const std::map<std::string_view, std::string_view> ours{
      {"fisheye", "eyefish"}, {"poincare", "poincare2"}, {"pre_blur", "pre_gaussian_blur"}};
  const std::string spelt = content(named(variation, {"variation_name", "type_name"})).value;
  if (spelt.empty()) return;
  const std::string lower = lower_case(spelt);
  std::string_view name = ours.contains(lower) ? ours.at(lower) : spelt;
  // The node sets the stage, whatever the name says.
  for (const std::string_view prefix : {"pre_", "post_"}) {
    if (!stage.empty() && name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  const std::string instance = fmt::format("{}{}#{}#", stage, name, xform.attributes.size());
  xform.attributes.push_back({instance, "1", variation.line});
  const std::size_t weight = xform.attributes.size() - 1;
  for (const Element& parameter : tagged(variation, "params").children) {
    const Attribute value = content(parameter);
    std::string key = lower_case(value.name);
    if (key == lower || key == lower + "_") {
      xform.attributes[weight].value = value.value;
      continue;
    }
    if (key.starts_with(lower + "_")) key.erase(0, lower.size() + 1);
    // Chaotica's variations cannot change the colour.
    if (key == "mul_c") continue;
    // These choose among formulas, and Chaotica lets them have fractions.
    const bool is_choice = lower.find("falloff") != std::string::npos && (key == "type" || key == "blur_type");
    xform.attributes.push_back({fmt::format("{}_{}", instance, key),
                                is_choice ? fmt::format("{}", std::ceil(number_of(value))) : value.value, value.line});
  }
}

Element xform_from(std::string_view tag, const Element& transform) {
  Element xform{std::string(tag), transform.line};
  add_affine(xform, "coefs", named(transform, {"pre affine"}));
  add_affine(xform, "post", named(transform, {"post affine"}));
  for (const std::string_view stage : {"pre_", "", "post_"}) {
    for (const Element& variation : named(transform, {fmt::format("{}transforms", stage)}).children) {
      add_variation(xform, stage, variation);
    }
  }
  return xform;
}

Element xform_from_iterator(const Element& iterator) {
  Element xform = xform_from("xform", tagged(iterator, "flam3_transform"));
  xform.line = iterator.line;
  xform.attributes.push_back({"name", std::string(iterator.value("name")), iterator.line});
  const Element& shader = tagged(iterator, "flam3_shader");
  copy(xform, "color", named(shader, {"palette_index"}));
  copy(xform, "color_speed", named(shader, {"blend_speed"}));
  copy(xform, "opacity", named(shader, {"opacity"}));
  const Element& weights = tagged(iterator, "weights_selector");
  set(xform, "weight", {1});
  copy(xform, "weight", named(weights, {"base weight", "base_weight"}));
  std::vector<double> xaos;
  for (const Element& weight : named(weights, {"per_iterator_weights"}).children)
    xaos.push_back(number_of(content(weight)));
  set(xform, "chaos", xaos);
  return xform;
}

void add_imaging(Element& flame, const Element& imaging, std::set<std::string>& unsupported) {
  set(flame, "size", {number(imaging, "image_width", 1024), number(imaging, "image_height", 768)});
  copy(flame, "supersample", named(imaging, {"image_aa_level", "image_supersample"}));
  // 0 means that Chaotica renders until it is stopped.
  if (const double quality = number(imaging, "image_quality", 0); quality != 0) set(flame, "quality", {quality});
  copy(flame, "brightness", named(imaging, {"brightness"}));
  copy(flame, "gamma", named(imaging, {"flam3_gamma"}));
  copy(flame, "vibrancy", named(imaging, {"flam3_vibrancy"}));
  copy(flame, "gamma_threshold", named(imaging, {"flam3_gamma_linear_threshold"}));
  if (lower_case(content(named(imaging, {"flam3_use_highlight_power"})).value) == "true") {
    copy(flame, "highlight_power", named(imaging, {"flam3_highlight_power"}));
  }
  const std::vector<double> background = numbers(imaging, "background_colour", 3, 4);
  set(flame, "background", {background[0], background[1], background[2]});
  constexpr auto channels = std::to_array<std::string_view>({"overall", "0", "5", "10"});
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    std::vector<double> pairs;
    for (const Curve::Point& point : curve_points(named(tagged(imaging, "curves"), {channels[channel]}))) {
      pairs.insert(pairs.end(), {point.x, point.y});
    }
    set(flame, words::curves[channel], pairs);
  }
  if (number(imaging, "image_layers", 1) > 1) unsupported.insert("image layers");
}

/// Chaotica 1 has a scale in place of the sensor, and further numbers in `pos` and `rotate` that a flat flame ignores.
void add_camera(Element& flame, const Element& camera, double width) {
  const std::vector<double> position = numbers(camera, "pos", 2, 4);
  set(flame, "center", {position[0], 0 - position[1]});
  set(flame, "rotate", {numbers(camera, "rotate", 1, 2).front()});
  const double sensor_width = number(camera, "sensor_width", 2);
  if (sensor_width <= 0) throw Fault(camera.line, fmt::format("sensor_width is {}; it must be above 0", sensor_width));
  set(flame, "scale", {number(camera, "scale", width / sensor_width)});
  const Element& transform = tagged(camera, "flam3_transform");
  if (transform.children.empty()) return;
  set(flame.children.emplace_back(xform_from("finalxform", transform)), "color_speed", {0});
}

/// Red, green, blue and alpha for each entry.
std::vector<double> palette_channels(const Element& colouring) {
  std::vector<double> channels;
  const std::vector<double> listed =
      table(named(colouring, {"flam3_palette"}), std::size_t{3} * limits::palette_entries);
  if (listed.size() % 3 != 0) throw Fault(colouring.line, "the palette ends in the middle of a colour");
  for (std::size_t i = 0; i < listed.size(); i += 3)
    channels.insert(channels.end(), {listed[i], listed[i + 1], listed[i + 2], 1});

  const auto curve = [&](std::string_view name) { return Curve{.points = curve_points(named(colouring, {name}))}; };
  const Curve hue = curve("hue"), saturation = curve("saturation"), value = curve("value");
  if (!listed.empty() || hue.points.empty() || saturation.points.empty() || value.points.empty()) return channels;
  for (int entry = 0; entry < 256; ++entry) {
    const double x = entry / 255.0;
    const Color color = to_color(
        {height_at(hue, x), std::clamp(height_at(saturation, x), 0.0, 1.0), std::clamp(height_at(value, x), 0.0, 1.0)});
    channels.insert(channels.end(), {color.r, color.g, color.b, 1});
  }
  return channels;
}

}  // namespace

bool is_chaotica(const Element& root) { return root.name == "ifs" || root.name == "flam3_ifs"; }

Element flame_from_chaotica(const Element& ifs, std::set<std::string>& unsupported) {
  Element flame{"flame", ifs.line, {{"name", std::string(ifs.value("name")), ifs.line}}};
  const Element& imaging = tagged(ifs, "imaging");
  add_imaging(flame, imaging, unsupported);
  add_camera(flame, tagged(ifs, "camera"), number(imaging, "image_width", 1024));
  for (const Element& child : named(ifs, {"iterators"}).children) {
    if (child.name == "iterator") flame.children.push_back(xform_from_iterator(child));
  }
  const Element& colouring = tagged(ifs, "colouring");
  flame.children.push_back({"palette",
                            colouring.line,
                            {{"format", "numbers", colouring.line}},
                            fmt::format("{}", fmt::join(palette_channels(colouring), " "))});
  return flame;
}

}  // namespace flambeau::format
