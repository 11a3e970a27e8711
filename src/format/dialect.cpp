#include "format/dialect.hpp"

#include <fmt/core.h>

#include <array>
#include <vector>

#include "format/text.hpp"

namespace flambeau::format {
namespace {

Dialect flam3() {
  Dialect dialect{.name = "flam3", .flavor = Flavor::flam3, .has_estimator = true};
  Flame& flame = dialect.defaults;
  flame.width = flame.height = 100;
  flame.quality = 1;
  flame.camera.scale = 50;
  flame.estimator.radius = 9;
  flame.filter.extra_window = true;
  flame.tone.exposure = 268.0 / 256;
  flame.tone.output_gain = 256.0 / 255;
  flame.opacity_rule = OpacityRule::logarithmic;
  flame.orbits.length = 10000;
  return dialect;
}

Dialect fractorium() {
  Dialect dialect{.name = "fractorium",
                  .palette_mode = Palette::Mode::linear,
                  .palette_span = Palette::Span::gaps,
                  .flavor = Flavor::fractorium,
                  .curve_kind = Curve::Kind::spline,
                  .has_estimator = true,
                  .reads_symmetry = false,
                  .adds_symmetry = false,
                  .old_pre_blur = false,
                  .alternates_color = false,
                  .clamps = true};
  Flame& flame = dialect.defaults;
  flame.width = 1920;
  flame.height = 1080;
  flame.camera.scale = 240;
  flame.estimator.radius = 9;
  flame.tone.highlight_power = 1;
  return dialect;
}

Dialect apophysis() {
  Dialect dialect{.name = "apophysis", .reads_color_speed = false, .implies_flatten = true};
  dialect.defaults.opacity_rule = OpacityRule::probability;
  return dialect;
}

Dialect apophysis7x() {
  Dialect dialect = apophysis();
  dialect.name = "apophysis7x";
  dialect.defaults.tone.gamma_threshold = 0;
  return dialect;
}

struct Sign {
  std::string_view text, dialect;
};

/// How `version` begins, in lower case. The first that fits counts.
constexpr std::array versions = std::to_array<Sign>({{"flam3", "flam3"},
                                                     {"fr0st", "flam3"},
                                                     {"ember", "fractorium"},
                                                     {"apophysis 2", "apophysis"},
                                                     {"apophysis", "apophysis7x"}});

constexpr std::array telling_attributes = std::to_array<Sign>({{"sub_batch_size", "fractorium"},
                                                               {"new_linear", "apophysis7x"},
                                                               {"enable_de", "apophysis7x"},
                                                               {"cam_pitch", "apophysis7x"}});

}  // namespace

std::span<const Dialect> all_dialects() {
  static const std::vector<Dialect> dialects{flam3(), fractorium(), apophysis(), apophysis7x()};
  return dialects;
}

const Dialect& dialect_named(std::string_view name) {
  std::string names;
  for (const Dialect& dialect : all_dialects()) {
    if (dialect.name == name) return dialect;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", dialect.name);
  }
  throw Error(fmt::format("unknown dialect {}; the dialects are {}", in_quotes(name), names));
}

const Dialect& detect_dialect(const Element& flame) {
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
