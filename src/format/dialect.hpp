#pragma once

// What each program means by a flame file, as data. Nothing outside this folder asks who wrote one.

#include <span>
#include <string_view>

#include "flambeau/flame.hpp"
#include "format/xml.hpp"

namespace flambeau::format {

struct Dialect {
  std::string_view name{};
  Flame defaults{};  ///< What an attribute means by being absent, and the settings that have no attribute. No layers.
  Palette::Mode palette_mode = Palette::Mode::step;
  Palette::Span palette_span = Palette::Span::entries;
  Flavor flavor = Flavor::apophysis;
  Curve::Kind curve_kind = Curve::Kind::bezier;  ///< Of the 48 numbers in `curves`.

  bool has_estimator = false;     ///< Otherwise its attributes are without effect.
  bool reads_symmetry = true;     ///< An xform's `symmetry`, the old form of colour speed.
  bool reads_color_speed = true;  ///< Otherwise only where `symmetry` is absent.
  bool adds_symmetry = true;      ///< Whether a <symmetry> element has an effect.
  bool implies_flatten = false;   ///< Without `new_linear`, an xform with no 3D variation is flattened.
  bool old_pre_blur = true;       ///< `pre_blur` is the pre form of gaussian_blur, not of blur.
  bool alternates_color = true;   ///< An xform with no `color` takes its index mod 2, not 0.
  bool clamps = false;            ///< Zoom is at least 0 and gamma at least 0.01.
};

std::span<const Dialect> all_dialects();
/// Throws an Error that lists the names if there is none.
const Dialect& dialect_named(std::string_view name);
/// By the flame's `version`, or failing that by attributes that only one program writes.
const Dialect& detect_dialect(const Element& flame);

}  // namespace flambeau::format
