#include "format/read_flame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "flambeau/edit.hpp"
#include "flame/limits.hpp"
#include "format/declared.hpp"
#include "format/extras.hpp"
#include "format/image_elements.hpp"
#include "format/jwildfire.hpp"
#include "format/lighting.hpp"
#include "format/motions.hpp"
#include "format/read_curves.hpp"
#include "format/read_layer.hpp"
#include "format/text.hpp"
#include "format/track_elements.hpp"
#include "format/unsupported.hpp"

namespace flambeau::format {
namespace {

/// The settings that do not have an attribute each, and Apophysis's other ways of saying two that do.
void read_by_hand(Attributes& attributes, const Dialect& dialect, Flame& flame) {
  if (const Attribute* size = attributes.take({"size"})) {
    const std::vector<double> sides = numbers_of(*size, 2, 2);
    flame.width = whole_number(*size, sides[0]);
    flame.height = whole_number(*size, sides[1]);
  }
  Camera& camera = flame.camera;
  attributes.read({"center"}, {&camera.center_x, &camera.center_y});
  camera.rotate = 0 - attributes.number({"angle"}, 0) * 180 / std::numbers::pi;
  if (const double distance = attributes.number({"cam_dist"}, 0); distance != 0) camera.perspective = 1 / distance;
  if (!dialect.has_estimator) attributes.take({"estimator_radius", "estimator_minimum", "estimator_curve"});
  flame.tone.curves = read_curves(attributes, dialect);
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
  attributes.read({"flambeau_flavor"}, reading.flavor, words::flavors);
}

std::vector<Layer> read_layers(const Element& element, Attributes& attributes, Reading& reading) {
  const bool has_own = std::ranges::any_of(element.children, [](const Element& e) { return e.name == "xform"; });
  std::vector<Layer> layers;
  for (const Element& child : element.children) {
    if (child.name != "layer" || is_parked(child)) continue;
    if (layers.size() == limits::layers)
      throw Fault(child.line, fmt::format("there are more than {} layers", limits::layers));
    reading.layer = layers.size() + (has_own ? 1 : 0);
    layers.push_back(read_layer_element(child, reading));
  }
  reading.layer = 0;
  if (has_own) layers.insert(layers.begin(), read_layer(element, attributes, reading));
  if (!reading.dialect.jwildfire || layers.empty()) return layers;

  Layer unused;
  jwildfire::read_gradient_map(attributes, has_own ? layers.front() : unused);
  // JWildfire looks for background xforms only if the first layer has one.
  if (!layers.front().backdrops.empty()) return layers;
  for (Layer& layer : layers) layer.backdrops = {};
  return layers;
}

}  // namespace

void read_flame(const Element& element, Flame& flame, Reading& reading) {
  const Dialect& dialect = reading.dialect;
  Attributes attributes(element);
  flame = dialect.defaults;
  attributes.read({"name"}, flame.name);
  check_version(attributes, dialect);
  read_by_hand(attributes, dialect, flame);
  read_settings(attributes, dialect, flame);
  // A program that draws only stills may ask for none.
  if (flame.shutter.samples == 0) flame.shutter.samples = 1;
  if (dialect.has_pace()) read_flame_motions(element, reading);
  choose_depth_and_flavor(attributes, reading);
  if (dialect.clamps) {
    flame.camera.zoom = std::max(flame.camera.zoom, 0.0);
    flame.tone.gamma = std::max(flame.tone.gamma, 0.01);
  }
  flame.images = read_images(element);
  if (dialect.jwildfire) jwildfire::read_flame(element, attributes, flame);
  read_lighting(element, attributes, dialect, flame);
  reading.formulas = Formulas(element, reading.options);
  flame.layers = read_layers(element, attributes, reading);
  if (dialect.jwildfire) jwildfire::settle(flame);
  if (dialect.jwildfire) reading.curves.finish(attributes, flame);
  sort_by_owner(reading.motions);
  flame.tracks.insert(flame.tracks.end(), reading.motions.begin(), reading.motions.end());
  drop_stray_tracks(flame);
  read_track_elements(element, flame);

  // A list of the variations in use, which would go stale.
  attributes.take({"plugins"});
  flame.extras = collect_extras(element, attributes, dialect);
  // Other programs ignore JWildfire's settings, and Electric Sheep has a `contrast` of its own.
  if (dialect.jwildfire || dialect.exact) note_unsupported_settings(flame, reading.unsupported);
}

}  // namespace flambeau::format
