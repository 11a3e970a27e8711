#include "format/write_flame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "format/formulas.hpp"
#include "format/pace.hpp"
#include "format/parameter_values.hpp"
#include "format/variation_names.hpp"
#include "format/write_jwildfire.hpp"
#include "format/write_palette.hpp"
#include "format/xml_writer.hpp"
#include "variations/formula/definition.hpp"

namespace flambeau::format {
namespace {

using Numbers = std::vector<double>;

/// What the xforms of one flame are written with.
struct Writing {
  const Dialect& dialect;
  Flavor usual_flavor;
  Formulas formulas;
};

template <class Enum>
std::string_view word(std::span<const std::string_view> list, Enum value) {
  return list[static_cast<std::size_t>(value)];
}

void add_unless(Tag& tag, std::string_view name, double value, double usual) {
  if (value != usual) tag.add(name, value);
}

/// Adds the attributes to `tag` and gives the elements, each on a line.
std::string add_extras(Tag& tag, const Extras& extras, std::string_view indent) {
  for (const auto& [name, value] : extras.attributes) {
    if (name != xml_name(name)) throw Error(fmt::format("\"{}\" cannot be the name of an attribute", name));
    tag.add(name, value);
  }
  std::string lines;
  for (const std::string& element : extras.elements) lines += fmt::format("{}{}\n", indent, element);
  return lines;
}

void add_variations(Tag& tag, std::vector<Variation> list, const Writing& writing,
                    const std::vector<Variation>& dormant = {}) {
  const std::size_t running = list.size();
  list.insert(list.end(), dormant.begin(), dormant.end());
  const Dialect& dialect = writing.dialect;
  std::map<std::string, int> uses;
  for (const Variation& variation : list) {
    const auto definition = formula::definition_of(variation);
    std::string name = writing.formulas.attribute_of(variation, dialect);
    // JWildfire's julian#1# is not an XML name, so a repeated variation is julian.1.
    if (const int earlier = uses[name]++; earlier > 0) name += fmt::format(".{}", earlier);
    const bool runs = &variation < list.data() + running;
    tag.add(name, runs ? variation.weight : 0);
    if (!runs && dialect.exact) tag.add(name + "_flambeau_dormant", 1);
    for (const variations::Parameter& parameter : definition->parameters) {
      const auto given = variation.parameters.find(parameter.name);
      const bool unknown_there = dialect.flavor == Flavor::flam3 && flam3_lacks(definition->name, parameter.name);
      if (given == variation.parameters.end() || unknown_there) continue;
      tag.add(written_parameter(name, *definition, parameter.name, dialect),
              value_for_file(definition->name, parameter.name, given->second, dialect));
    }
    if (variation.flavor != writing.usual_flavor)
      tag.add(name + "_flambeau_flavor", word(words::flavors, variation.flavor));
    if (variation.added) tag.add(name + "_flambeau_added", 1);
  }
}

Numbers numbers_in(const Affine& m) { return {m.a, m.b, m.c, m.d, m.e, m.f}; }

std::string write_motion(const Oscillation& motion, const Writing& writing) {
  Tag tag("motion");
  tag.add("motion_frequency", motion.frequency);
  tag.add("motion_function", word(words::waves, motion.wave));
  add_unless(tag, "motion_offset", motion.offset, 0);
  add_unless(tag, "weight", motion.weight, 0);
  add_unless(tag, "color", motion.color, 0);
  add_unless(tag, "color_speed", motion.color_speed, 0);
  add_unless(tag, "var_color", motion.direct_color, 0);
  add_unless(tag, "opacity", motion.opacity, 0);
  add_variations(tag, motion.variations, writing);
  if (motion.affine != Oscillation{}.affine) tag.add("coefs", numbers_in(motion.affine));
  if (motion.post != Oscillation{}.post) tag.add("post", numbers_in(motion.post));
  const std::string children = add_extras(tag, motion.extras, "");
  return fmt::format("    {}\n", tag.around(children));
}

std::string write_xform(const Xform& xform, bool is_final, const Writing& writing) {
  const Dialect& dialect = writing.dialect;
  Tag tag(is_final ? "finalxform" : "xform");
  if (!xform.name.empty()) tag.add("name", xform.name);
  if (dialect.jwildfire) jwildfire::write_xform(tag, xform, is_final);
  if (!is_final || dialect.exact) tag.add("weight", xform.weight);
  tag.add("color", xform.color);
  if (dialect.reads_color_speed) {
    tag.add("color_speed", xform.color_speed);
  } else {
    tag.add("symmetry", 1 - 2 * xform.color_speed);
  }
  tag.add("animate", xform.animate ? 1 : 0);
  if (xform.circles) tag.add("animate_origin", 1);
  add_unless(tag, "var_color", xform.direct_color, 1);
  tag.add("opacity", xform.opacity);
  if (dialect.jwildfire) {
    jwildfire::write_variations(tag, xform);
  } else {
    add_variations(tag, xform.variations, writing, xform.dormant);
  }
  tag.add("coefs", numbers_in(xform.affine));
  if (xform.post != Affine{}) tag.add("post", numbers_in(xform.post));
  if (!xform.xaos.empty() && (!is_final || dialect.exact)) tag.add("chaos", xform.xaos);
  std::string children;
  for (const Oscillation& motion : xform.motions) children += write_motion(motion, writing);
  children += add_extras(tag, xform.extras, "    ");
  return fmt::format("  {}\n", tag.around(children.empty() ? "" : "\n" + children + "  "));
}

/// Adds the palette's settings to `tag` and gives the elements.
std::string write_layer(Tag& tag, const Layer& layer, const Writing& writing) {
  const Dialect& dialect = writing.dialect;
  if (dialect.jwildfire) {
    tag.add("smooth_gradient", layer.palette.mode == Palette::Mode::linear ? 1 : 0);
  } else {
    tag.add("palette_mode", word(words::palette_modes, layer.palette.mode));
  }
  if (dialect.exact) tag.add("flambeau_palette_span", word(words::palette_spans, layer.palette.span));
  std::string content;
  for (const Xform& xform : layer.xforms) content += write_xform(xform, false, writing);
  for (const Xform& xform : layer.finals) content += write_xform(xform, true, writing);
  return content + write_palette(layer.palette.colors, dialect);
}

void add_camera(Tag& tag, const Camera& camera) {
  tag.add("center", Numbers{camera.center_x, camera.center_y});
  tag.add("scale", camera.scale);
  add_unless(tag, "zoom", camera.zoom, 0);
  tag.add("rotate", camera.rotate);
  add_unless(tag, "cam_pitch", camera.pitch, 0);
  add_unless(tag, "cam_yaw", camera.yaw, 0);
  add_unless(tag, "cam_zpos", camera.z, 0);
  add_unless(tag, "cam_perspective", camera.perspective, 0);
  add_unless(tag, "cam_dof", camera.depth_blur, 0);
  add_unless(tag, "blur_curve", camera.blur_curve, 0);
}

void add_sampling(Tag& tag, const Flame& flame, const Dialect& dialect) {
  tag.add("quality", flame.quality);
  tag.add(dialect.implies_flatten || dialect.jwildfire ? "oversample" : "supersample", flame.supersample);
  const Orbits& usual = dialect.defaults.orbits;
  add_unless(tag, "sub_batch_size", static_cast<double>(flame.orbits.length), static_cast<double>(usual.length));
  add_unless(tag, "fuse", flame.orbits.fuse, usual.fuse);
  add_unless(tag, "rand_range", flame.orbits.start_range, usual.start_range);
  tag.add("filter", flame.filter.radius);
  if (!dialect.jwildfire) tag.add("filter_shape", word(words::filter_shapes, flame.filter.shape));
  tag.add("estimator_radius", flame.estimator.radius);
  tag.add("estimator_minimum", flame.estimator.minimum);
  tag.add("estimator_curve", flame.estimator.curve);
}

void add_curves(Tag& tag, const std::array<Curve, 4>& curves) {
  Numbers all_beziers;
  for (std::size_t channel = 0; channel < curves.size(); ++channel) {
    const Curve& curve = curves[channel];
    const bool is_bezier = curve.kind == Curve::Kind::bezier;
    Numbers numbers;
    for (const Curve::Point& point : curve.points) {
      numbers.insert(numbers.end(), {point.x, point.y});
      if (is_bezier) numbers.push_back(point.weight);
    }
    if (!is_bezier && !numbers.empty()) tag.add(words::curves[channel], numbers);
    if (!is_bezier || numbers.empty()) numbers = {0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1};
    all_beziers.insert(all_beziers.end(), numbers.begin(), numbers.end());
  }
  const auto has_bezier = [](const Curve& curve) { return curve.kind == Curve::Kind::bezier && !curve.points.empty(); };
  if (std::ranges::any_of(curves, has_bezier)) tag.add("curves", all_beziers);
}

void add_tone(Tag& tag, const Tone& tone) {
  tag.add("brightness", tone.brightness);
  tag.add("gamma", tone.gamma);
  tag.add("gamma_threshold", tone.gamma_threshold);
  tag.add("vibrancy", tone.vibrancy);
  tag.add("highlight_power", tone.highlight_power);
  add_unless(tag, "logscale_k2", tone.density_scale, 0);
  Numbers background{tone.background.r, tone.background.g, tone.background.b};
  if (tone.background.a != 1) background.push_back(tone.background.a);
  tag.add("background", background);
  add_curves(tag, tone.curves);
}

void add_animation(Tag& tag, const Flame& flame, const Flame& usual) {
  const auto add_word = [&](std::string_view name, std::span<const std::string_view> list, auto value, auto otherwise) {
    if (value != otherwise) tag.add(name, word(list, value));
  };
  add_unless(tag, "temporal_samples", flame.shutter.samples, usual.shutter.samples);
  add_word("temporal_filter_type", words::shutter_shapes, flame.shutter.shape, usual.shutter.shape);
  add_unless(tag, "temporal_filter_width", flame.shutter.width, usual.shutter.width);
  add_unless(tag, "temporal_filter_exp", flame.shutter.exponent, usual.shutter.exponent);
  const Interpolation &ours = flame.interpolation, &theirs = usual.interpolation;
  add_word("interpolation", words::interpolations, ours.smooth, theirs.smooth);
  add_word("interpolation_type", words::affine_interpolations, ours.affines, theirs.affines);
  add_word("palette_interpolation", words::palette_interpolations, ours.colors, theirs.colors);
  add_unless(tag, "hsv_rgb_palette_blend", ours.rgb_share, theirs.rgb_share);
}

void add_conventions(Tag& tag, const Flame& flame, Flavor flavor) {
  tag.add("flambeau_exposure", flame.tone.exposure);
  tag.add("flambeau_output_gain", flame.tone.output_gain);
  tag.add("flambeau_early_clip", flame.tone.early_clip ? 1 : 0);
  tag.add("flambeau_filter_style", word(words::filter_styles, flame.filter.style));
  tag.add("flambeau_opacity", word(words::opacity_rules, flame.opacity_rule));
  if (std::isfinite(flame.orbits.escape_radius)) {
    tag.add("flambeau_escape_radius", flame.orbits.escape_radius);
  } else {
    tag.add("flambeau_escape_radius", words::no_escape_radius);
  }
  tag.add("flambeau_flavor", word(words::flavors, flavor));
}

}  // namespace

std::string write_flame(const Flame& flame, const Dialect& dialect, bool in_layers) {
  const Layer& first = flame.layers.front();
  const std::vector<Variation>& first_variations = first.xforms.front().variations;
  const Flavor flavor = first_variations.empty() ? dialect.flavor : first_variations.front().flavor;

  Tag tag("flame");
  if (!flame.name.empty()) tag.add("name", flame.name);
  tag.add("version", dialect.version);
  tag.add("time", flame.time);
  tag.add("size", fmt::format("{} {}", flame.width, flame.height));
  if (dialect.jwildfire) jwildfire::write_flame(tag, flame);
  add_camera(tag, flame.camera);
  add_sampling(tag, flame, dialect);
  add_tone(tag, flame.tone);
  add_animation(tag, flame, dialect.defaults);
  if ((dialect.has_depth || dialect.implies_flatten) && !dialect.jwildfire) tag.add("new_linear", 1);
  if (dialect.exact) add_conventions(tag, flame, flavor);

  const Writing writing{dialect, flavor, Formulas(flame)};
  std::string content = "\n" + comments_in(flame.original.text) + writing.formulas.elements();
  if (dialect.has_pace) content += write_pace(tag, flame, dialect);
  const bool is_plain = first.weight == 1 && first.density == 1 && first.name.empty() && first.extras == Extras{};
  if (flame.layers.size() == 1 && is_plain && !in_layers) {
    content += write_layer(tag, first, writing);
  } else {
    for (const Layer& layer : flame.layers) {
      Tag layer_tag("layer");
      if (dialect.jwildfire) jwildfire::write_layer(layer_tag, layer);
      if (!layer.name.empty()) layer_tag.add("name", layer.name);
      layer_tag.add("weight", layer.weight);
      layer_tag.add("density", layer.density);
      std::string inside = write_layer(layer_tag, layer, writing);
      inside += add_extras(layer_tag, layer.extras, "  ");
      content += fmt::format(" {}\n", layer_tag.around("\n" + inside + " "));
    }
  }
  content += add_extras(tag, flame.extras, "  ");
  return tag.around(content) + "\n";
}

}  // namespace flambeau::format
