#include "format/read_flame.hpp"

#include <algorithm>
#include <array>

#include "flame/symmetry.hpp"
#include "format/attributes.hpp"
#include "format/read_curves.hpp"
#include "format/read_palette.hpp"
#include "format/read_xform.hpp"
#include "format/text.hpp"

namespace flambeau::format {
namespace {

constexpr std::array<std::string_view, 14> filter_shapes{"gaussian", "hermite",  "box",      "triangle", "bell",
                                                         "bspline",  "mitchell", "blackman", "catrom",   "hanning",
                                                         "hamming",  "lanczos3", "lanczos2", "quadratic"};
constexpr std::array<std::string_view, 2> palette_modes{"step", "linear"};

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
  attributes.read({"filter_shape"}, flame.filter.shape, filter_shapes);
  if (!dialect.has_estimator) return;
  attributes.read({"estimator_radius"}, flame.estimator.radius);
  attributes.read({"estimator_minimum"}, flame.estimator.minimum);
  attributes.read({"estimator_curve"}, flame.estimator.curve);
}

void read_tone(Attributes& attributes, const Dialect& dialect, Tone& tone) {
  attributes.read({"brightness"}, tone.brightness);
  attributes.read({"gamma"}, tone.gamma);
  attributes.read({"gamma_threshold"}, tone.gamma_threshold);
  attributes.read({"vibrancy"}, tone.vibrancy);
  attributes.read({"highlight_power"}, tone.highlight_power);
  attributes.read({"logscale_k2"}, tone.density_scale);
  attributes.read({"background"}, {&tone.background.r, &tone.background.g, &tone.background.b});
  tone.curves = read_curves(attributes, dialect);
}

Palette read_palette(const Element& element, Attributes& attributes, Reading& reading) {
  Palette palette{read_colors(element, reading), reading.dialect.palette_mode, reading.dialect.palette_span};
  attributes.read({"palette_mode"}, palette.mode, palette_modes);
  const int number = attributes.whole({"palette", "gradient"}, -1);
  const double hue = attributes.number({"hue"}, 0);
  if (palette.colors.empty() && number >= 0) palette.colors = reading.numbered_palettes.get(number, hue);
  if (palette.colors.empty()) {
    reading.unsupported.insert("no palette (drawn in white)");
    palette.colors.assign(256, {1, 1, 1});
  }
  return palette;
}

void read_symmetry(const Element& element, Layer& layer, Reading& reading) {
  const int kind = Attributes(element).whole({"kind"}, 0);
  if (kind == 0) reading.unsupported.insert("random symmetry");
  at_line(element.line, [&] { add_symmetry(layer, kind); });
}

Layer read_layer(const Element& element, Attributes& attributes, Reading& reading) {
  Layer layer;
  for (const Element& child : element.children) {
    if (child.name == "xform" || child.name == "finalxform") read_xform(child, layer, reading);
    if (child.name == "symmetry" && reading.dialect.adds_symmetry) read_symmetry(child, layer, reading);
  }
  const int solo = attributes.whole({"soloxform"}, -1);
  for (int i = 0; solo >= 0 && i < std::ssize(layer.xforms); ++i) {
    if (i != solo) layer.xforms[i].opacity = 0;
  }
  layer.palette = read_palette(element, attributes, reading);
  return layer;
}

}  // namespace

void read_flame(const Element& element, Flame& flame, Reading& reading) {
  const Dialect& dialect = reading.dialect;
  Attributes attributes(element);
  flame = dialect.defaults;
  read_frame(attributes, flame);
  read_camera(attributes, flame.camera);
  read_filters(attributes, dialect, flame);
  read_tone(attributes, dialect, flame.tone);
  if (dialect.clamps) {
    flame.camera.zoom = std::max(flame.camera.zoom, 0.0);
    flame.tone.gamma = std::max(flame.tone.gamma, 0.01);
  }
  reading.flatten = dialect.implies_flatten && attributes.number({"new_linear"}, 0) == 0;
  flame.layers.push_back(read_layer(element, attributes, reading));
}

}  // namespace flambeau::format
