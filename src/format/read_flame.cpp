#include "format/read_flame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numbers>

#include "flame/limits.hpp"
#include "format/attributes.hpp"
#include "format/extras.hpp"
#include "format/jwildfire.hpp"
#include "format/pace.hpp"
#include "format/read_curves.hpp"
#include "format/read_layer.hpp"
#include "format/text.hpp"
#include "format/unsupported.hpp"

namespace flambeau::format {
namespace {

void read_frame(Attributes& attributes, Flame& flame) {
  attributes.read({"name"}, flame.name);
  if (const Attribute* size = attributes.take({"size"})) {
    const std::vector<double> sides = numbers_of(*size, 2, 2);
    flame.width = whole_number(*size, sides[0]);
    flame.height = whole_number(*size, sides[1]);
  }
  attributes.read({"time"}, flame.time);
  attributes.read({"quality"}, flame.quality);
  attributes.read({"supersample", "oversample"}, flame.supersample);
  flame.orbits.length = attributes.whole({"sub_batch_size"}, static_cast<int>(flame.orbits.length));
  attributes.read({"fuse"}, flame.orbits.fuse);
  attributes.read({"rand_range"}, flame.orbits.start_range);
}

void read_camera(Attributes& attributes, Camera& camera) {
  attributes.read({"center"}, {&camera.center_x, &camera.center_y});
  attributes.read({"scale"}, camera.scale);
  attributes.read({"zoom"}, camera.zoom);
  // Apophysis repeats the rotation, in radians and the other way round.
  camera.rotate = 0 - attributes.number({"angle"}, 0) * 180 / std::numbers::pi;
  attributes.read({"rotate"}, camera.rotate);
  attributes.read({"cam_pitch"}, camera.pitch);
  attributes.read({"cam_yaw"}, camera.yaw);
  attributes.read({"cam_zpos"}, camera.z);
  if (const double distance = attributes.number({"cam_dist"}, 0); distance != 0) camera.perspective = 1 / distance;
  attributes.read({"cam_persp", "cam_perspective"}, camera.perspective);
  attributes.read({"cam_dof"}, camera.depth_blur);
  attributes.read({"blur_curve"}, camera.blur_curve);
}

void read_filters(Attributes& attributes, const Dialect& dialect, Flame& flame) {
  attributes.read({"filter"}, flame.filter.radius);
  attributes.read({"filter_shape"}, flame.filter.shape, words::filter_shapes);
  if (dialect.has_estimator) {
    attributes.read({"estimator_radius"}, flame.estimator.radius);
    attributes.read({"estimator_minimum"}, flame.estimator.minimum);
    attributes.read({"estimator_curve"}, flame.estimator.curve);
  }
  attributes.take({"estimator_radius", "estimator_minimum", "estimator_curve"});
}

void read_tone(Attributes& attributes, const Dialect& dialect, Tone& tone) {
  attributes.read({"brightness"}, tone.brightness);
  attributes.read({"gamma"}, tone.gamma);
  attributes.read({"gamma_threshold"}, tone.gamma_threshold);
  attributes.read({"vibrancy"}, tone.vibrancy);
  attributes.read({"highlight_power"}, tone.highlight_power);
  attributes.read({"logscale_k2"}, tone.density_scale);
  if (const Attribute* background = attributes.take({"background"})) {
    const std::vector<double> color = numbers_of(*background, 3, 4);
    tone.background = {color[0], color[1], color[2], color.size() == 4 ? color[3] : 1};
  }
  tone.curves = read_curves(attributes, dialect);
}

void read_animation(Attributes& attributes, Shutter& shutter, Interpolation& interpolation) {
  attributes.read({"temporal_samples"}, shutter.samples);
  // A program that draws only stills may ask for none.
  if (shutter.samples == 0) shutter.samples = 1;
  attributes.read({"temporal_filter_type"}, shutter.shape, words::shutter_shapes);
  attributes.read({"temporal_filter_width"}, shutter.width);
  attributes.read({"temporal_filter_exp"}, shutter.exponent);
  attributes.read({"interpolation"}, interpolation.smooth, words::interpolations);
  attributes.read({"interpolation_type", "interpolation_space"}, interpolation.affines, words::affine_interpolations);
  attributes.read({"palette_interpolation"}, interpolation.colors, words::palette_interpolations);
  attributes.read({"hsv_rgb_palette_blend"}, interpolation.rgb_share);
}

/// What other programs fix, and our own form states.
void read_conventions(Attributes& attributes, Flame& flame, Reading& reading) {
  attributes.read({"flambeau_exposure"}, flame.tone.exposure);
  attributes.read({"flambeau_output_gain"}, flame.tone.output_gain);
  attributes.read({"flambeau_early_clip"}, flame.tone.early_clip);
  attributes.read({"flambeau_filter_style"}, flame.filter.style, words::filter_styles);
  attributes.read({"flambeau_opacity"}, flame.opacity_rule, words::opacity_rules);
  if (const Attribute* radius = attributes.take({"flambeau_escape_radius"})) {
    const bool is_none = lower_case(trim(radius->value)) == words::no_escape_radius;
    flame.orbits.escape_radius = is_none ? std::numeric_limits<double>::infinity() : number_of(*radius);
  }
  attributes.read({"flambeau_flavor"}, reading.flavor, words::flavors);
}

void check_version(Attributes& attributes, const Dialect& dialect) {
  const Attribute* version = attributes.take({"version"});
  if (version == nullptr || !dialect.exact) return;
  const std::vector<std::string_view> parts = split_words(version->value);
  if (lower_case(parts.front()) == "flambeau" && to_number(parts.back()) > 1) {
    throw Fault(version->line,
                fmt::format("the version is {}, which needs a newer Flambeau", in_quotes(version->value)));
  }
}

void choose_depth_and_flavor(Attributes& attributes, Reading& reading) {
  const Dialect& dialect = reading.dialect;
  const bool keeps_depth = attributes.number({"new_linear", "preserve_z"}, 0) != 0;
  if (!keeps_depth && dialect.implies_flatten) reading.depth = Reading::Depth::flatten_2d_xforms;
  if (!keeps_depth && dialect.jwildfire) reading.depth = Reading::Depth::from_3d_variations;
  // FLAM3 for Houdini has both sets of formulas, and a switch.
  reading.flavor = attributes.number({"flam3h_f3c"}, 1) == 0 ? Flavor::fractorium : dialect.flavor;
}

std::vector<Layer> read_layers(const Element& element, Attributes& attributes, Reading& reading) {
  std::vector<Layer> layers;
  for (const Element& child : element.children) {
    if (child.name != "layer" || is_parked(child)) continue;
    if (layers.size() == limits::layers)
      throw Fault(child.line, fmt::format("there are more than {} layers", limits::layers));
    layers.push_back(read_layer_element(child, reading));
  }
  const bool has_own = std::ranges::any_of(element.children, [](const Element& e) { return e.name == "xform"; });
  if (has_own) layers.insert(layers.begin(), read_layer(element, attributes, reading));
  return layers;
}

}  // namespace

void read_flame(const Element& element, Flame& flame, Reading& reading) {
  const Dialect& dialect = reading.dialect;
  Attributes attributes(element);
  flame = dialect.defaults;
  read_frame(attributes, flame);
  check_version(attributes, dialect);
  read_camera(attributes, flame.camera);
  read_filters(attributes, dialect, flame);
  read_tone(attributes, dialect, flame.tone);
  read_animation(attributes, flame.shutter, flame.interpolation);
  if (dialect.has_pace) read_pace(element, attributes, flame);
  choose_depth_and_flavor(attributes, reading);
  read_conventions(attributes, flame, reading);
  if (dialect.clamps) {
    flame.camera.zoom = std::max(flame.camera.zoom, 0.0);
    flame.tone.gamma = std::max(flame.tone.gamma, 0.01);
  }
  if (dialect.jwildfire) jwildfire::read_flame(attributes, flame);
  reading.formulas = Formulas(element, reading.options);
  flame.layers = read_layers(element, attributes, reading);

  // A list of the variations in use, which would go stale.
  attributes.take({"plugins"});
  flame.extras = collect_extras(element, attributes, dialect);
  // Other programs ignore these settings, and Electric Sheep has a `contrast` of its own.
  if (dialect.jwildfire || dialect.exact) {
    note_unsupported_settings(flame.extras, reading.unsupported);
  }
}

}  // namespace flambeau::format
