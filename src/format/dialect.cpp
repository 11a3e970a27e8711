#include "format/dialect.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>
#include <numbers>
#include <vector>

#include "format/chaotica.hpp"
#include "format/text.hpp"

namespace flambeau::format {
namespace {

constexpr const char* fractoriums_pace =
    "rotations seconds_per_rotation rotate_xforms_cw rotations_per_blend blend_seconds blend_rotate_xforms_cw "
    "linear_blend stagger circles";
constexpr const char* only_fractoriums = "blur_curve logscale_k2 fuse rand_range";
constexpr const char* camera_3d = " cam_pitch cam_yaw cam_perspective cam_dof";

Dialect flam3() {
  Dialect dialect{.name = "flam3",
                  .version = "FLAM3-Flambeau",
                  .palette_span = Palette::Span::entries,
                  .flavor = Flavor::flam3,
                  .lacks = std::string(only_fractoriums) + camera_3d,
                  .unknown = fractoriums_pace,
                  .has_depth = false,
                  .has_estimator = true};
  Flame& flame = dialect.defaults;
  flame.width = flame.height = 100;
  flame.quality = 1;
  flame.camera.scale = 50;
  flame.estimator.radius = 9;
  flame.filter.style = Filter::Style::flam3;
  flame.tone.exposure = 268.0 / 256;
  flame.tone.output_gain = 256.0 / 255;
  flame.opacity_rule = OpacityRule::logarithmic;
  flame.orbits.length = 10000;
  return dialect;
}

Dialect fractorium() {
  Dialect dialect{.name = "fractorium",
                  .version = "EMBER-Flambeau",
                  .palette_mode = Palette::Mode::linear,
                  .flavor = Flavor::fractorium,
                  .curve_kind = Curve::Kind::spline,
                  .has_estimator = true,
                  .reads_symmetry = false,
                  .adds_symmetry = false,
                  .old_blurs = false,
                  .alternates_color = false,
                  .passes_through = true,
                  .clamps = true};
  Flame& flame = dialect.defaults;
  flame.width = 1920;
  flame.height = 1080;
  flame.camera.scale = 240;
  flame.estimator.radius = 9;
  flame.filter.style = Filter::Style::fractorium;
  flame.tone.highlight_power = 1;
  flame.shutter = {.samples = 100, .exponent = 1};
  flame.interpolation = {.smooth = true, .colors = Interpolation::Colors::hsv};
  flame.orbits.escape_radius = std::numeric_limits<double>::infinity();
  return dialect;
}

Dialect apophysis7x() {
  Dialect dialect{.name = "apophysis7x",
                  .version = "Apophysis 7x (Flambeau)",
                  .lacks = std::string(only_fractoriums) + " filter_shape highlight_power",
                  .unknown = fractoriums_pace,
                  .prefers = "oversample",
                  .reads_color_speed = false,
                  .implies_flatten = true};
  dialect.defaults.opacity_rule = OpacityRule::probability;
  dialect.defaults.tone.gamma_threshold = 0;
  return dialect;
}

Dialect apophysis() {
  Dialect dialect = apophysis7x();
  dialect.name = "apophysis";
  dialect.version = "Apophysis 2.09 (Flambeau)";
  dialect.has_depth = false;
  dialect.lacks += camera_3d;
  dialect.defaults.tone.gamma_threshold = 0.01;
  return dialect;
}

Dialect own() {
  return {.name = "flambeau",
          .version = "Flambeau 1",
          .palette_mode = Palette::Mode::linear,
          .flavor = Flavor::fractorium,
          .has_estimator = true,
          .old_blurs = false,
          .alternates_color = false,
          .exact = true};
}

/// FLAM3 for Houdini draws point clouds, and writes its tone settings for Fractorium and its xforms as Apophysis does.
Dialect houdini() {
  Dialect dialect = fractorium();
  dialect.name = "houdini";
  dialect.version = "FLAM3H-Flambeau";
  dialect.is_written = false;
  dialect.flavor = Flavor::apophysis;
  dialect.reads_symmetry = dialect.old_blurs = true;
  dialect.defaults.orbits = {};
  return dialect;
}

Dialect jwildfire_dialect() {
  Dialect dialect{.name = "jwildfire",
                  .version = "JWildfire V9.00 (Flambeau)",
                  .palette_span = Palette::Span::nearest,
                  .flavor = Flavor::jwildfire,
                  .lacks = std::string(only_fractoriums) + " sub_batch_size highlight_power direct_color",
                  .unknown = fractoriums_pace,
                  .prefers = "oversample",
                  .reads_color_speed = false,
                  .adds_symmetry = false,
                  .alternates_color = false,
                  .jwildfire = true};
  Flame& flame = dialect.defaults;
  flame.width = 800;
  flame.height = 600;
  flame.camera.scale = 50;
  flame.camera.rule = Camera::Rule::jwildfire;
  flame.filter = {FilterShape::mitchell_smooth, 0.75, Filter::Style::jwildfire};
  flame.fps = 25;
  flame.frame_count = 100;
  flame.antialias.amount = 0.25;
  flame.tone_rule = ToneRule::jwildfire;
  // Its density is 2 log10(1 + hits) where flam3's is ln(1 + hits).
  flame.tone.exposure = 2 / std::numbers::ln10;
  flame.tone.white_level = 220;
  flame.tone.low_density_brightness = 0.24;
  flame.opacity_rule = OpacityRule::probability;
  flame.orbits = {
      .fuse = 43, .escape_radius = std::numeric_limits<double>::infinity(), .restart_wait = 500, .hiding_lasts = true};
  return dialect;
}

Dialect chaotica() {
  Dialect dialect{.name = "chaotica",
                  .palette_mode = Palette::Mode::linear,
                  .flavor = Flavor::fractorium,
                  .unknown = fractoriums_pace,
                  .is_written = false,
                  .old_blurs = false,
                  .alternates_color = false,
                  .passes_through = true};
  dialect.defaults.orbits.fuse = 30;
  return dialect;
}

struct Sign {
  std::string_view text, dialect;
};

/// How `version` begins, in lower case. The first that fits counts.
constexpr auto versions = std::to_array<Sign>({{"flam3h", "houdini"},
                                               {"flam3", "flam3"},
                                               {"fr0st", "flam3"},
                                               {"ember", "fractorium"},
                                               {"apophysis 2", "apophysis"},
                                               {"apophysis", "apophysis7x"},
                                               {"jwildfire", "jwildfire"},
                                               {"flambeau", "flambeau"}});

/// Early JWildfire's version is a bare number, so it too is known by these.
constexpr auto telling_attributes = std::to_array<Sign>({{"cam_zoom", "jwildfire"},
                                                         {"filter_kernel", "jwildfire"},
                                                         {"varset", "jwildfire"},
                                                         {"flam3h_f3c", "houdini"},
                                                         {"sub_batch_size", "fractorium"},
                                                         {"new_linear", "apophysis7x"},
                                                         {"enable_de", "apophysis7x"},
                                                         {"cam_pitch", "apophysis7x"}});

}  // namespace

std::span<const Dialect> all_dialects() {
  static const std::vector<Dialect> dialects = [] {
    std::vector all{flam3(), fractorium(), apophysis7x(), apophysis(), jwildfire_dialect(),
                    own(),   houdini(),    chaotica()};
    // In every file, a shutter that is not given stays open for the whole frame.
    for (Dialect& dialect : all) dialect.defaults.shutter.width = 1;
    return all;
  }();
  return dialects;
}

const Dialect& dialect_named(std::string_view name) {
  std::string names;
  for (const Dialect& dialect : all_dialects()) {
    if (dialect.name == lower_case(name)) return dialect;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", dialect.name);
  }
  throw Error(fmt::format("unknown dialect {}; the dialects are {}", in_quotes(name), names));
}

const Dialect& detect_dialect(const Element& flame) {
  if (flame.name != "flame") return dialect_named(is_chaotica(flame) ? "chaotica" : "jwildfire");
  const std::string version = lower_case(trim(flame.value("version")));
  for (const Sign& sign : versions) {
    if (version.starts_with(sign.text)) return dialect_named(sign.dialect);
  }
  for (const Sign& sign : telling_attributes) {
    if (!flame.value(sign.text).empty()) return dialect_named(sign.dialect);
  }
  return dialect_named("flam3");
}

}  // namespace flambeau::format
