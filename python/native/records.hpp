#pragma once

// The library's plain values, and their twins in Python.

#include <string>
#include <type_traits>

#include "flambeau/breed.hpp"
#include "flambeau/fields.hpp"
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
    static constexpr const char* type_name = python_name; \
    static constexpr const char* fields = #__VA_ARGS__;   \
    static void visit(auto& value, const auto& visitor) { \
      auto& [__VA_ARGS__] = value;                        \
      visitor(__VA_ARGS__);                               \
    }                                                     \
  }

/// A Literal of strings, in the enumeration's order. They are its settings' `words`, unless others are given.
#define FLAMBEAU_CHOICE(Type, python_name, ...)           \
  template <>                                             \
  struct Twin<Type> {                                     \
    static constexpr const char* type_name = python_name; \
    static constexpr std::string_view words{__VA_ARGS__}; \
  }

FLAMBEAU_CHOICE(Stage, "Stage", "pre regular post");
FLAMBEAU_CHOICE(Flavor, "Flavor", "fractorium apophysis flam3 jwildfire");
FLAMBEAU_CHOICE(Palette::Mode, "PaletteMode");
FLAMBEAU_CHOICE(Palette::Span, "PaletteSpan");
FLAMBEAU_CHOICE(FilterShape, "FilterShape");
FLAMBEAU_CHOICE(Filter::Style, "FilterStyle");
FLAMBEAU_CHOICE(Curve::Kind, "CurveKind", "spline bezier");
FLAMBEAU_CHOICE(OpacityRule, "OpacityRule");
FLAMBEAU_CHOICE(Shutter::Shape, "ShutterShape", "box gaussian exponential");
FLAMBEAU_CHOICE(Interpolation::Affines, "AffineBlend");
FLAMBEAU_CHOICE(Interpolation::Colors, "ColorBlend");
FLAMBEAU_CHOICE(ColorType, "ColorType");
FLAMBEAU_CHOICE(Camera::Rule, "CameraRule");
FLAMBEAU_CHOICE(Bokeh::Shape, "BokehShape");
FLAMBEAU_CHOICE(Mirror::Kind, "MirrorKind");
FLAMBEAU_CHOICE(Stereo::Mode, "StereoMode");
FLAMBEAU_CHOICE(Stereo::Glass, "StereoGlass");
FLAMBEAU_CHOICE(ToneRule, "ToneRule");
FLAMBEAU_CHOICE(Mixer::Mode, "MixerMode");
FLAMBEAU_CHOICE(Backdrop::Kind, "BackdropKind");
FLAMBEAU_CHOICE(Envelope::Kind, "EnvelopeKind");
FLAMBEAU_CHOICE(Field::Type, "FieldType");
FLAMBEAU_CHOICE(Field::Input, "FieldInput");
FLAMBEAU_CHOICE(Field::Fractal, "FieldFractal");
FLAMBEAU_CHOICE(Field::CellResult, "CellResult");
FLAMBEAU_CHOICE(Field::CellMetric, "CellMetric");
FLAMBEAU_CHOICE(Material::Response, "MaterialResponse");
FLAMBEAU_CHOICE(Material::Mapping, "MaterialMapping");
FLAMBEAU_CHOICE(Shadows::Kind, "ShadowKind");
FLAMBEAU_CHOICE(Track::Action, "TrackAction");
FLAMBEAU_CHOICE(Track::Clock, "TrackClock");
FLAMBEAU_CHOICE(Track::Source, "TrackSource", "keys sine triangle hill saw sound");
FLAMBEAU_CHOICE(Camera::Projection, "Projection");
FLAMBEAU_CHOICE(Precision, "Precision");
FLAMBEAU_CHOICE(Steer, "Steer");

/// One of flame.hpp's, whose dataclass is generated from the same declarations.
template <field::Record Type>
struct Twin<Type> {
  static constexpr const char* type_name = std::is_same_v<Type, Curve::Point> ? "CurvePoint" : Type::record_name;
  static inline const std::string fields = [] {
    std::string all;
    field::for_each<Type>(
        [&](const field::About& about, auto) { all.append(all.empty() ? "" : ", ").append(about.member); });
    return all;
  }();
  static void visit(auto& value, const auto& visitor) {
    field::for_each<Type>([&](const field::About&, auto member) { visitor(member(value)); });
  }
};

FLAMBEAU_RECORD(ParameterInfo, "ParameterInfo", name, default_value, minimum, maximum, integer);
FLAMBEAU_RECORD(ResourceInfo, "ResourceInfo", name, default_text);
FLAMBEAU_RECORD(VariationInfo, "VariationInfo", name, description, parameters, family, resources);
FLAMBEAU_RECORD(DeviceInfo, "DeviceInfo", id, description, available);
FLAMBEAU_RECORD(BreedOptions, "BreedOptions", method, variations, excluded, most_xforms, symmetry, tries, strength,
                family, kept);

}  // namespace flambeau::python
