#include "format/write_flame.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "flame/track.hpp"
#include "format/declared.hpp"
#include "format/image_elements.hpp"
#include "format/jwildfire_names.hpp"
#include "format/lighting.hpp"
#include "format/motions.hpp"
#include "format/track_elements.hpp"
#include "format/write_jwildfire.hpp"
#include "format/write_jwildfire_tracks.hpp"
#include "format/write_palette.hpp"
#include "format/write_variations.hpp"

// The lists of paths here give the order that flame files have by custom, and the settings that are always stated since
// programs differ in their defaults. A setting needs no place in them.

namespace flambeau::format {
namespace {

using Numbers = std::vector<double>;

/// Adds the attributes to `tag` and gives the elements, each on a line.
std::string add_extras(Tag& tag, const Extras& extras, std::string_view indent, bool allows_hash = false) {
  for (const auto& [name, value] : extras.attributes) {
    std::string plain = name;
    if (allows_hash) std::ranges::replace(plain, '#', '-');
    if (plain != xml_name(plain)) throw Error(fmt::format("\"{}\" cannot be the name of an attribute", name));
    tag.add(name, value);
  }
  std::string lines;
  for (const std::string& element : extras.elements) lines += fmt::format("{}{}\n", indent, element);
  return lines;
}

std::string write_xform(const Xform& given, std::string_view element, const Writing& writing,
                        const MotionLines& motions) {
  const Xform xform = writing.dialect.jwildfire ? jwildfire::with_field_names(given) : given;
  const Dialect& dialect = writing.dialect;
  Tag tag(element);
  const Xform usual;
  SettingsWriter settings(tag, xform, usual, dialect);
  if (element == "finalxform" && !dialect.exact) settings.skip("weight");
  if (element != "xform" && !dialect.exact) settings.skip("xaos");
  settings.add("name weight! color!");
  if (dialect.jwildfire) settings.add("color_type!");
  if (!dialect.reads_color_speed) {
    settings.skip("color_speed");
    tag.add("symmetry", 1 - 2 * xform.color_speed);
  }
  settings.add("color_speed! animate! circles direct_color opacity!");
  if (dialect.jwildfire) {
    jwildfire::write_variations(tag, xform);
  } else {
    add_variations(tag, xform.variations, writing, xform.dormant);
  }
  settings.add("affine!");
  settings.add_rest();
  std::string children = motions.of_xforms.contains(&given) ? motions.of_xforms.at(&given) : "";
  children += add_extras(tag, xform.extras, "    ", dialect.jwildfire);
  return fmt::format("  {}\n", tag.around(children.empty() ? "" : "\n" + children + "  "));
}

/// Adds the palette's settings to `tag` and gives the elements.
std::string write_layer(Tag& tag, const Layer& layer, const Writing& writing, const MotionLines& motions) {
  const Dialect& dialect = writing.dialect;
  const Palette usual;
  SettingsWriter settings(tag, layer.palette, usual, dialect);
  if (dialect.jwildfire) {
    settings.skip("palette_mode");
    tag.add("smooth_gradient", layer.palette.mode == Palette::Mode::linear ? 1 : 0);
  }
  settings.add("palette_mode! palette_span!");
  settings.add_rest();
  std::string content;
  for (const Xform& xform : layer.xforms) content += write_xform(xform, "xform", writing, motions);
  for (const Xform& xform : layer.finals) content += write_xform(xform, "finalxform", writing, motions);
  for (const Xform& xform : layer.backdrops) content += write_xform(xform, "bgxform", writing, motions);
  return content + write_palette(layer.palette.colors, dialect);
}

std::string write_layer_element(const Layer& layer, const Writing& writing, const MotionLines& motions) {
  Tag tag("layer");
  if (writing.dialect.jwildfire) jwildfire::write_layer(tag, layer);
  const Layer usual;
  SettingsWriter settings(tag, layer, usual, writing.dialect);
  settings.add("name weight! density!");
  settings.add_rest();
  std::string inside = write_layer(tag, layer, writing, motions);
  inside += add_extras(tag, layer.extras, "  ");
  return fmt::format(" {}\n", tag.around("\n" + inside + " "));
}

/// Whether the flame has one layer, which has nothing to say that the flame's own element cannot.
bool is_one_plain_layer(const Flame& flame, const Dialect& dialect) {
  const Layer& layer = flame.layers.front();
  Layer plain{layer.xforms, layer.finals, layer.palette};
  if (dialect.jwildfire) plain.gradient_map = layer.gradient_map;
  // JWildfire would take the xforms of a hidden layer for a <flame>'s own.
  const auto is_layer = [&](const std::string& xml) { return dialect.jwildfire && xml.starts_with("<layer"); };
  return flame.layers.size() == 1 && layer == plain && std::ranges::none_of(flame.extras.elements, is_layer);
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

void add_settings(Tag& tag, const Flame& flame, const Writing& writing) {
  const Dialect& dialect = writing.dialect;
  SettingsWriter settings(tag, flame, dialect.defaults, dialect);
  settings.add("name");
  tag.add("version", dialect.version);
  if (dialect.jwildfire) {
    jwildfire::write_flame(tag, flame);
    // It has no use for the first five. Its user's preferences would decide the rest.
    settings.add(
        "time highlight_power estimator_radius estimator_minimum estimator_curve backdrop_kind! white_level! "
        "low_density_brightness! translucency! antialias_amount! antialias_radius!");
  }
  settings.add("time!");
  tag.add("size", fmt::format("{} {}", flame.width, flame.height));
  tag.add("center", Numbers{flame.camera.center_x, flame.camera.center_y});
  settings.add(
      "scale! zoom rotate! cam_pitch cam_yaw cam_zpos cam_perspective cam_dof blur_curve quality! supersample! "
      "sub_batch_size fuse rand_range filter! filter_shape! estimator_radius! estimator_minimum! estimator_curve! "
      "brightness! gamma! gamma_threshold! vibrancy! highlight_power! logscale_k2 background!");
  add_curves(tag, flame.tone.curves);
  settings.add(
      "temporal_samples temporal_filter_type temporal_filter_width temporal_filter_exp interpolation "
      "interpolation_type palette_interpolation hsv_rgb_palette_blend");
  if ((dialect.has_depth || dialect.implies_flatten) && !dialect.jwildfire) tag.add("new_linear", 1);
  if (dialect.exact) {
    settings.add("exposure! output_gain! early_clip! filter_style! opacity_rule! escape_radius!");
    tag.add("flambeau_flavor", words::flavors[static_cast<std::size_t>(writing.usual_flavor)]);
  } else {
    settings.add(
        "rotations! seconds_per_rotation! rotate_xforms_cw! rotations_per_blend! blend_seconds! "
        "blend_rotate_xforms_cw! linear_blend! stagger!");
  }
  settings.add_rest();
}

}  // namespace

std::string write_flame(const Flame& flame, const Dialect& dialect, bool in_layers) {
  if (dialect.jwildfire && !(std::ranges::all_of(flame.tracks, follows_turns) && flame.mixer.curves.empty())) {
    in_layers = in_layers || !is_one_plain_layer(flame, dialect);
    return write_flame(jwildfire::with_curves_as_extras(flame, in_layers), dialect, in_layers);
  }
  const Layer& first = flame.layers.front();
  const std::vector<Variation>& first_variations = first.xforms.front().variations;
  const Writing writing{dialect, first_variations.empty() ? dialect.flavor : first_variations.front().flavor,
                        Formulas(flame)};

  in_layers = in_layers || !is_one_plain_layer(flame, dialect);
  Tag tag(dialect.jwildfire && in_layers ? "jwf-flame" : "flame");
  add_settings(tag, flame, writing);
  std::string content = "\n" + comments_in(flame.original.text) + writing.formulas.elements();
  // Our own form keeps the order of all tracks.
  const MotionLines motions = dialect.exact ? MotionLines() : write_motions(flame, writing);
  if (dialect.has_pace()) content += motions.own;
  content += write_lighting(tag, flame, dialect);
  if (!in_layers) {
    const Layer usual;
    SettingsWriter(tag, first, usual, dialect).add_rest();
    content += write_layer(tag, first, writing, motions);
  } else {
    for (const Layer& layer : flame.layers) content += write_layer_element(layer, writing, motions);
  }
  if (dialect.exact) content += write_track_elements(flame) + write_images(flame.images);
  content += add_extras(tag, flame.extras, "  ");
  if (dialect.jwildfire) tag.add("ai_post_denoiser", "NONE");
  return tag.around(content) + "\n";
}

}  // namespace flambeau::format
