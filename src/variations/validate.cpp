#include "variations/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <string_view>

#include "flambeau/error.hpp"
#include "flame/limits.hpp"
#include "flame/sways.hpp"
#include "flame/visit.hpp"
#include "variations/formula/definition.hpp"
#include "variations/formula/limits.hpp"

namespace flambeau {
namespace {

void finite(std::string_view what, std::initializer_list<double> values) {
  for (const double value : values) {
    if (!std::isfinite(value)) throw Error(fmt::format("{} is {}; it must be a finite number", what, value));
  }
}

void not_negative(std::string_view what, double value) {
  finite(what, {value});
  if (value < 0) throw Error(fmt::format("{} is {}; it must not be negative", what, value));
}

void positive(std::string_view what, double value) {
  finite(what, {value});
  if (value <= 0) throw Error(fmt::format("{} is {}; it must be above 0", what, value));
}

void within(std::string_view what, double value, double low, double high) {
  if (!(value >= low && value <= high)) {
    throw Error(fmt::format("{} is {}; it must be from {} to {}", what, value, low, high));
  }
}

void up_to(std::string_view what, double value, double high) {
  not_negative(what, value);
  within(what, value, 0, high);
}

template <class Item>
void count(std::string_view what, const std::vector<Item>& items, int low, int high) {
  if (std::ssize(items) >= low && std::ssize(items) <= high) return;
  within(fmt::format("the number of {}", what), static_cast<double>(items.size()), low, high);
}

template <class Item, class Check>
void each(std::string_view what, const std::vector<Item>& items, Check check) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    try {
      check(items[i]);
    } catch (const Error& error) {
      throw Error(fmt::format("{} {}: {}", what, i, error.what()));
    }
  }
}

void validate_affines(const Affine& affine, const Affine& post) {
  for (const Affine& m : {affine, post}) finite("an affine coefficient", {m.a, m.b, m.c, m.d, m.e, m.f});
}

void validate_variations(const std::vector<Variation>& variations, int most = limits::variations) {
  count("variations", variations, 0, most);
  for (const Variation& variation : variations) {
    formula::check_names_in(variation);
    finite(variation.name, {variation.weight});
    for (const auto& [name, value] : variation.parameters) finite(variation.name + "_" + name, {value});
  }
}

void validate_motion(const Oscillation& motion) {
  finite("motion_frequency", {motion.frequency});
  finite("motion_offset", {motion.offset});
  finite("an amount", {motion.weight, motion.color, motion.color_speed, motion.direct_color, motion.opacity});
  validate_affines(motion.affine, motion.post);
  validate_variations(motion.variations);
}

/// Otherwise the motion would silently mean a built-in.
void validate_moved_formulas(const Oscillation& motion, const std::vector<Variation>& moved) {
  for (const Variation& amounts : motion.variations) {
    bool has_namesake = false, has_same = false;
    for (const Variation& variation : moved) {
      if (variation.name != amounts.name || variation.stage != amounts.stage) continue;
      has_namesake = true;
      has_same = has_same || variation.formula == amounts.formula;
    }
    if (has_namesake && !has_same) throw Error(amounts.name + " must have the same formula as in its xform");
  }
}

void validate_formulas(const Flame& flame) {
  std::set<std::pair<std::string_view, std::string_view>> different;
  std::size_t bytes = 0;
  for_each_variation(flame, [&](const Variation& variation) {
    bytes += variation.formula.size();
    if (!variation.formula.empty()) different.emplace(variation.name, variation.formula);
  });
  within("the number of formulas", static_cast<double>(different.size()), 0, formula::most_formulas);
  validate_formula_bytes(bytes);
}

void validate_sway(const Sway& sway) {
  finite("motion_frequency", {sway.frequency});
  finite("motion_offset", {sway.offset});
  for (const auto& [name, amount] : sway.amounts) {
    if (std::ranges::count(swayed_settings(), name, &Swayed::name) == 0) throw Error(name + " cannot sway");
    finite(name, {amount});
  }
}

void validate_timing(const Flame& flame) {
  finite("time", {flame.time});
  within("temporal_samples", flame.shutter.samples, 1, limits::temporal_samples);
  up_to("temporal_filter_width", flame.shutter.width, limits::shutter);
  within("temporal_filter_exp", flame.shutter.exponent, -limits::shutter, limits::shutter);
  within("hsv_rgb_palette_blend", flame.interpolation.rgb_share, 0, 1);
  up_to("rotations", flame.pace.turns, limits::turns);
  up_to("rotations_per_blend", flame.pace.blend_turns, limits::turns);
  up_to("seconds_per_rotation", flame.pace.turn_seconds, limits::seconds);
  up_to("blend_seconds", flame.pace.blend_seconds, limits::seconds);
  up_to("stagger", flame.pace.stagger, 1);
  count("flame motions", flame.sways, 0, limits::motions);
  each("flame motion", flame.sways, validate_sway);
}

void validate_layer(const Layer& layer) {
  if (layer.xforms.empty()) throw Error("there is no xform");
  count("xforms", layer.xforms, 1, limits::xforms);
  count("final xforms", layer.finals, 0, limits::finals);
  each("xform", layer.xforms, validate);
  each("final xform", layer.finals, validate);
  double total = 0;
  for (const Xform& xform : layer.xforms) total += xform.weight;
  if (total == 0) throw Error("no xform has a weight above 0");
  finite("the sum of the xforms' weights", {total});
  count("palette entries", layer.palette.colors, 1, limits::palette_entries);
  for (const Color& color : layer.palette.colors) {
    for (const double channel : {color.r, color.g, color.b, color.a}) within("a palette channel", channel, 0, 1);
  }
  up_to("the layer's weight", layer.weight, limits::gain);
  not_negative("the layer's density", layer.density);
}

void validate_camera(const Camera& camera) {
  finite("center", {camera.center_x, camera.center_y});
  positive("scale", camera.scale);
  within("zoom", camera.zoom, -limits::zoom, limits::zoom);
  within("rotate", camera.rotate, -limits::angle, limits::angle);
  within("the camera's pitch", camera.pitch, -limits::angle, limits::angle);
  within("the camera's yaw", camera.yaw, -limits::angle, limits::angle);
  finite("the camera's z position", {camera.z});
  finite("the camera's perspective", {camera.perspective});
  finite("the camera's depth blur", {camera.depth_blur});
  finite("the camera's blur curve", {camera.blur_curve});
}

void validate_tone(const Tone& tone) {
  up_to("brightness", tone.brightness, limits::brightness);
  positive("gamma", tone.gamma);
  not_negative("gamma_threshold", tone.gamma_threshold);
  within("vibrancy", tone.vibrancy, -limits::gain, limits::gain);
  finite("highlight_power", {tone.highlight_power});
  up_to("the density scale", tone.density_scale, limits::gain);
  positive("the exposure", tone.exposure);
  positive("the output gain", tone.output_gain);
  up_to("the exposure", tone.exposure, limits::gain);
  up_to("the output gain", tone.output_gain, limits::gain);
  finite("background", {tone.background.r, tone.background.g, tone.background.b, tone.background.a});
  for (const Curve& curve : tone.curves) {
    count("points in a curve", curve.points, 0, limits::curve_points);
    if (curve.kind == Curve::Kind::bezier && !curve.points.empty())
      count("points in a Bezier curve", curve.points, 4, 4);
    for (const Curve::Point& point : curve.points) finite("a curve's point", {point.x, point.y, point.weight});
    if (curve.kind == Curve::Kind::spline && !std::ranges::is_sorted(curve.points, {}, &Curve::Point::x)) {
      throw Error("a spline's points must be in order of x");
    }
  }
}

/// The border is the most that any filter shape and the histogram's tiles can need.
void validate_histogram(const Flame& flame) {
  constexpr double widest_support = 3, padding = 80;
  const double border =
      2 * flame.supersample * (widest_support * flame.filter.radius + flame.estimator.radius) + padding;
  const double columns = std::ceil(flame.width * flame.supersample + border);
  const double rows = std::ceil(flame.height * flame.supersample + border);
  if (columns * rows > limits::cells) {
    throw Error(fmt::format("a histogram of {} x {} cells has more than {}; lower the size or the supersampling",
                            columns, rows, limits::cells));
  }
}

}  // namespace

void validate_formula_bytes(std::size_t bytes) {
  if (bytes <= formula::most_text_in_flame) return;
  throw Error(
      fmt::format("the formulas, counted at each use, are more than {} MiB", formula::most_text_in_flame >> 20U));
}

void validate(const Xform& xform) {
  not_negative("weight", xform.weight);
  validate_affines(xform.affine, xform.post);
  finite("color", {xform.color});
  finite("color_speed", {xform.color_speed});
  finite("var_color", {xform.direct_color});
  up_to("opacity", xform.opacity, limits::opacity);
  for (const double factor : xform.xaos) not_negative("a xaos factor", factor);
  validate_variations(xform.variations);
  validate_variations(xform.dormant, 4 * limits::variations);
  count("motions", xform.motions, 0, limits::motions);
  each("motion", xform.motions, [&](const Oscillation& motion) {
    validate_motion(motion);
    validate_moved_formulas(motion, xform.variations);
  });
}

void Flame::validate() const {
  within("the width", width, 1, limits::side);
  within("the height", height, 1, limits::side);
  validate_timing(*this);
  positive("quality", quality);
  within("supersample", supersample, 1, limits::supersample);
  validate_camera(camera);
  within("the filter's radius", filter.radius, 0, limits::filter_radius);
  within("estimator_radius", estimator.radius, 0, limits::estimator_radius);
  within("estimator_minimum", estimator.minimum, 0, limits::estimator_radius);
  up_to("estimator_radius x supersample", estimator.radius * supersample, limits::estimator_cells);
  up_to("estimator_minimum x supersample", estimator.minimum * supersample, limits::estimator_cells);
  validate_histogram(*this);
  finite("estimator_curve", {estimator.curve});
  if (estimator.radius > 0) positive("estimator_curve", estimator.curve);
  validate_tone(tone);
  within("the orbit length (sub_batch_size)", static_cast<double>(orbits.length), 1, limits::orbit_length);
  within("fuse", orbits.fuse, 0, limits::fuse);
  up_to("fuse / sub_batch_size", orbits.fuse / static_cast<double>(orbits.length), limits::fuse_per_plotted_step);
  not_negative("the orbits' start range", orbits.start_range);
  if (orbits.escape_radius != std::numeric_limits<double>::infinity()) {
    positive("the escape radius", orbits.escape_radius);
    up_to("the escape radius", orbits.escape_radius, limits::escape_radius);
  }

  if (layers.empty()) throw Error("there is no xform");
  count("layers", layers, 1, limits::layers);
  validate_formulas(*this);
  if (layers.size() == 1) {
    validate_layer(layers.front());
  } else {
    each("layer", layers, validate_layer);
  }
  for (const Layer& layer : layers) {
    if (opacity_rule != OpacityRule::logarithmic) break;
    const auto check = [](const Xform& xform) { up_to("opacity", xform.opacity, limits::logarithmic_opacity); };
    each("xform", layer.xforms, check);
    each("final xform", layer.finals, check);
  }
  double density = 0;
  for (const Layer& layer : layers) density += layer.density;
  if (density == 0) throw Error("no layer has a density above 0");
  within("the number of samples (quality x pixels x 4^zoom)",
         density * quality * width * height * std::exp2(2 * camera.zoom), 0, limits::samples);
}

}  // namespace flambeau
