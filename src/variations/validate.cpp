#include "variations/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string_view>

#include "flambeau/error.hpp"
#include "flame/images.hpp"
#include "flame/limits.hpp"
#include "flame/schema.hpp"
#include "flame/views.hpp"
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

void within(std::string_view what, double value, double low, double high) {
  if (!(value >= low && value <= high)) {
    throw Error(fmt::format("{} is {}; it must be from {} to {}", what, value, low, high));
  }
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

void validate_variations(const std::vector<Variation>& variations, int most = limits::variations) {
  count("variations", variations, 0, most);
  for (const Variation& variation : variations) {
    formula::check_names_in(variation);
    finite(variation.name, {variation.weight});
    for (const auto& [name, value] : variation.parameters) finite(variation.name + "_" + name, {value});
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

void validate_layer(const Layer& layer) {
  if (layer.xforms.empty()) throw Error("there is no xform");
  count("xforms", layer.xforms, 1, limits::xforms);
  count("final xforms", layer.finals, 0, limits::finals);
  each("xform", layer.xforms, validate);
  each("final xform", layer.finals, validate);
  count("background xforms", layer.backdrops, 0, limits::finals);
  each("background xform", layer.backdrops, validate);
  double total = 0;
  for (const Xform& xform : layer.xforms) total += xform.weight;
  if (total == 0) throw Error("no xform has a weight above 0");
  finite("the sum of the xforms' weights", {total});
  count("palette entries", layer.palette.colors, 1, limits::palette_entries);
  for (const Color& color : layer.palette.colors) {
    for (const double channel : {color.r, color.g, color.b, color.a}) within("a palette channel", channel, 0, 1);
  }
  schema::check_settings(layer);
}

void validate_curve(const Curve& curve) {
  count("points in a curve", curve.points, 0, limits::curve_points);
  if (curve.kind == Curve::Kind::bezier && !curve.points.empty()) count("points in a Bezier curve", curve.points, 4, 4);
  for (const Curve::Point& point : curve.points) finite("a curve's point", {point.x, point.y, point.weight});
  if (curve.kind == Curve::Kind::spline && !std::ranges::is_sorted(curve.points, {}, &Curve::Point::x)) {
    throw Error("a spline's points must be in order of x");
  }
}

/// The border is the most that any filter shape and the histogram's tiles can need.
void validate_histogram(const Flame& flame) {
  constexpr double widest_support = 3, padding = 80;
  const double border =
      2 * cells_across(flame) * (widest_support * flame.filter.radius + flame.estimator.radius) + padding;
  const double columns = std::ceil(flame.width * cells_across(flame) + border);
  const double rows = std::ceil(flame.height * cells_across(flame) + border);
  if (columns * rows > limits::cells) {
    throw Error(fmt::format("a histogram of {} x {} cells has more than {}; lower the size or the supersampling",
                            columns, rows, limits::cells));
  }
}

void validate_views(const Flame& flame) {
  if (flame.camera.projection != Camera::Projection::flat) {
    if (flame.solid) throw Error("a solid flame needs the flat projection; turn solid off for a panorama");
    if (flame.stereo.mode != Stereo::Mode::none)
      throw Error("stereo needs the flat projection; make stereo_mode none for a panorama");
  }
  const auto [across, down] = views_along_sides(flame.stereo);
  if (flame.width >= across && flame.height >= down) return;
  throw Error(fmt::format("the size is {}x{}, which is too small for {}x{} stereo views", flame.width, flame.height,
                          across, down));
}

}  // namespace

void validate_formula_bytes(std::size_t bytes) {
  if (bytes <= formula::most_text_in_flame) return;
  throw Error(
      fmt::format("the formulas, counted at each use, are more than {} MiB", formula::most_text_in_flame >> 20U));
}

void validate(const Xform& xform) {
  schema::check_settings(xform);
  validate_variations(xform.variations);
  validate_variations(xform.dormant, 4 * limits::variations);
}

void Flame::validate() const {
  schema::check_settings(*this);
  within("estimator_radius x supersample", estimator.radius * supersample, 0, limits::estimator_cells);
  within("estimator_minimum x supersample", estimator.minimum * supersample, 0, limits::estimator_cells);
  if (estimator.radius > 0 && estimator.curve <= 0)
    throw Error(fmt::format("estimator_curve is {}; it must be above 0", estimator.curve));
  validate_histogram(*this);
  validate_views(*this);
  count("lamps", lamps, 0, limits::lamps);
  each("lamp", lamps, schema::check_settings<Lamp>);
  count("materials", materials, 0, limits::materials);
  each("material", materials, schema::check_settings<Material>);
  within("fuse / sub_batch_size", orbits.fuse / static_cast<double>(orbits.length), 0, limits::fuse_per_plotted_step);
  for (const Curve& curve : tone.curves) validate_curve(curve);

  if (layers.empty()) throw Error("there is no xform");
  count("layers", layers, 1, limits::layers);
  validate_formulas(*this);
  check_images(*this);
  if (layers.size() == 1) {
    validate_layer(layers.front());
  } else {
    each("layer", layers, validate_layer);
  }
  for (const Layer& layer : layers) {
    if (opacity_rule != OpacityRule::logarithmic) break;
    const auto check = [](const Xform& xform) { within("opacity", xform.opacity, 0, limits::logarithmic_opacity); };
    each("xform", layer.xforms, check);
    each("final xform", layer.finals, check);
  }
  double density = 0;
  for (const Layer& layer : layers) density += layer.density;
  if (density == 0) throw Error("no layer has a density above 0");
  within("the number of samples (quality x pixels x 4^zoom)",
         density * quality * width * height * samples_per_pixel(*this), 0, limits::samples);
  validate_tracks(*this);
}

}  // namespace flambeau
