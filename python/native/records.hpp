#pragma once

// The library's plain values, and their twins in flambeau/_values.py.

#include "flambeau/breed.hpp"
#include "flambeau/flame.hpp"
#include "flambeau/render.hpp"
#include "flambeau/variations.hpp"

namespace flambeau::python {

template <class Type>
struct Twin;

/// A dataclass with the same fields. This stops compiling if the structure gains one.
#define FLAMBEAU_RECORD(Type, python_name, ...)           \
  template <>                                             \
  struct Twin<Type> {                                     \
    static constexpr const char* name = python_name;      \
    static constexpr const char* fields = #__VA_ARGS__;   \
    static void visit(auto& value, const auto& visitor) { \
      auto& [__VA_ARGS__] = value;                        \
      visitor(__VA_ARGS__);                               \
    }                                                     \
  }

/// A Literal of strings, in the enumeration's order.
#define FLAMBEAU_CHOICE(Type, python_name)           \
  template <>                                        \
  struct Twin<Type> {                                \
    static constexpr const char* name = python_name; \
  }

FLAMBEAU_CHOICE(Stage, "Stage");
FLAMBEAU_CHOICE(Flavor, "Flavor");
FLAMBEAU_CHOICE(Oscillation::Wave, "Wave");
FLAMBEAU_CHOICE(Palette::Mode, "PaletteMode");
FLAMBEAU_CHOICE(Palette::Span, "PaletteSpan");
FLAMBEAU_CHOICE(FilterShape, "FilterShape");
FLAMBEAU_CHOICE(Filter::Style, "FilterStyle");
FLAMBEAU_CHOICE(Curve::Kind, "CurveKind");
FLAMBEAU_CHOICE(OpacityRule, "OpacityRule");
FLAMBEAU_CHOICE(Shutter::Shape, "ShutterShape");
FLAMBEAU_CHOICE(Interpolation::Affines, "AffineBlend");
FLAMBEAU_CHOICE(Interpolation::Colors, "ColorBlend");
FLAMBEAU_CHOICE(Precision, "Precision");

FLAMBEAU_RECORD(Affine, "Affine", a, b, c, d, e, f);
FLAMBEAU_RECORD(Color, "Color", r, g, b, a);
FLAMBEAU_RECORD(Variation, "Variation", name, weight, parameters, stage, flavor, added, formula);
FLAMBEAU_RECORD(Extras, "Extras", attributes, elements);
FLAMBEAU_RECORD(Oscillation, "Oscillation", wave, frequency, offset, weight, color, color_speed, direct_color, opacity,
                affine, post, variations, extras);
FLAMBEAU_RECORD(Xform, "Xform", name, weight, affine, post, variations, color, color_speed, direct_color, opacity, xaos,
                animate, motions, extras, circles, dormant);
FLAMBEAU_RECORD(Palette, "Palette", colors, mode, span);
FLAMBEAU_RECORD(Layer, "Layer", xforms, finals, palette, weight, density, name, extras);
FLAMBEAU_RECORD(Camera, "Camera", center_x, center_y, scale, zoom, rotate, pitch, yaw, z, perspective, depth_blur,
                blur_curve);
FLAMBEAU_RECORD(Filter, "Filter", shape, radius, style);
FLAMBEAU_RECORD(Estimator, "Estimator", radius, minimum, curve);
FLAMBEAU_RECORD(Curve::Point, "CurvePoint", x, y, weight);
FLAMBEAU_RECORD(Curve, "Curve", kind, points);
FLAMBEAU_RECORD(Tone, "Tone", brightness, gamma, gamma_threshold, vibrancy, highlight_power, density_scale, exposure,
                output_gain, early_clip, background, curves);
FLAMBEAU_RECORD(Orbits, "Orbits", length, fuse, start_range, escape_radius);
FLAMBEAU_RECORD(Shutter, "Shutter", samples, width, shape, exponent);
FLAMBEAU_RECORD(Interpolation, "Interpolation", smooth, affines, colors, rgb_share);
FLAMBEAU_RECORD(Pace, "Pace", turns, turn_seconds, clockwise, blend_turns, blend_seconds, blend_clockwise, linear_blend,
                stagger);
FLAMBEAU_RECORD(Sway, "Sway", wave, frequency, offset, amounts);
FLAMBEAU_RECORD(Original, "Original", dialect, text, pack, before, after);
FLAMBEAU_RECORD(Flame, "Flame", name, time, width, height, quality, supersample, layers, camera, filter, estimator,
                tone, opacity_rule, orbits, shutter, interpolation, extras, pace, sways, original);
FLAMBEAU_RECORD(ParameterInfo, "ParameterInfo", name, default_value, minimum, maximum, integer);
FLAMBEAU_RECORD(VariationInfo, "VariationInfo", name, description, parameters, family);
FLAMBEAU_RECORD(DeviceInfo, "DeviceInfo", id, description, available);
FLAMBEAU_RECORD(BreedOptions, "BreedOptions", method, variations, excluded, most_xforms, symmetry, tries, strength);

}  // namespace flambeau::python
