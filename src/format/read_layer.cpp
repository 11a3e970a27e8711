#include "format/read_layer.hpp"

#include <algorithm>

#include "flame/color.hpp"
#include "flame/symmetry.hpp"
#include "format/declared.hpp"
#include "format/extras.hpp"
#include "format/read_palette.hpp"
#include "format/read_xform.hpp"
#include "format/unsupported.hpp"

namespace flambeau::format {
namespace {

/// FLAM3 for Houdini stores a palette as it was before its correction: turns of hue, and factors for the other two.
void correct_colors(std::vector<Color>& colors, Attributes& attributes) {
  Hsv correction{1, 1, 1};
  attributes.read({"flam3h_hsv"}, {&correction.hue, &correction.saturation, &correction.value});
  if (correction.hue == 1 && correction.saturation == 1 && correction.value == 1) return;
  for (Color& color : colors) {
    const Hsv hsv = to_hsv(color);
    color = to_color({hsv.hue + correction.hue, std::clamp(hsv.saturation * correction.saturation, 0.0, 1.0),
                      std::clamp(hsv.value * correction.value, 0.0, 1.0)},
                     color.a);
  }
}

Palette read_palette(const Element& element, Attributes& attributes, Reading& reading) {
  Palette palette{reading.options.palette, reading.dialect.palette_mode, reading.dialect.palette_span};
  if (attributes.number({"smooth_gradient"}, 0) != 0) palette.mode = Palette::Mode::linear;
  read_settings(attributes, reading.dialect, palette);
  const int number = attributes.whole({"palette", "gradient"}, -1);
  const double hue = attributes.number({"hue"}, 0);
  attributes.take({"flam3h_hsv"});
  if (!palette.colors.empty()) return palette;

  palette.colors = read_colors(element, reading.numbered_palettes);
  if (palette.colors.empty() && number >= 0) palette.colors = reading.numbered_palettes.get(number, hue);
  if (palette.colors.empty()) {
    reading.unsupported.insert("a palette (the flame has none, and is drawn in white)");
    palette.colors.assign(256, {1, 1, 1});
  }
  correct_colors(palette.colors, attributes);
  return palette;
}

void read_symmetry(const Element& element, Layer& layer, Reading& reading) {
  const int kind = Attributes(element).whole({"kind"}, 0);
  if (kind == 0) reading.unsupported.insert("random symmetry");
  const std::size_t first = layer.xforms.size();
  at_line(element.line, [&] { add_symmetry(layer, kind); });
  for (std::size_t i = first; i < layer.xforms.size(); ++i) layer.xforms[i].variations.front().flavor = reading.flavor;
}

}  // namespace

Layer read_layer(const Element& element, Attributes& attributes, Reading& reading) {
  Layer layer;
  if (reading.dialect.jwildfire) reading.curves.read_layer(attributes, reading.layer);
  for (const Element& child : element.children) {
    if (is_parked(child)) continue;
    if (is_xform(child.name)) read_xform(child, layer, reading);
    if (child.name == "symmetry" && reading.dialect.adds_symmetry) read_symmetry(child, layer, reading);
  }
  const int solo = attributes.whole({"soloxform"}, -1);
  for (int i = 0; solo >= 0 && i < std::ssize(layer.xforms); ++i) {
    if (i != solo) layer.xforms[i].opacity = 0;
  }
  layer.palette = read_palette(element, attributes, reading);
  // JWildfire's own palettes have 256 colours, of which it skips the last. A short one would miss that too much.
  if (reading.dialect.jwildfire && layer.palette.colors.size() < 256) layer.palette.span = Palette::Span::gaps;
  return layer;
}

Layer read_layer_element(const Element& element, Reading& reading) {
  Attributes attributes(element);
  attributes.take({"visible"});
  Layer layer = read_layer(element, attributes, reading);
  read_settings(attributes, reading.dialect, layer);
  // JWildfire plots a sample with the chance density^2.
  if (reading.dialect.jwildfire) layer.density = layer.density < 1 ? layer.density * layer.density : 1;
  layer.extras = collect_extras(element, attributes, reading.dialect);
  note_unsupported_in_layer(layer.extras, reading.unsupported);
  return layer;
}

}  // namespace flambeau::format
