#include "studio/flame_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>
#include <tuple>

#include "flambeau/error.hpp"

namespace flambeau::studio {
namespace {

/// Lists a type's members once, for reading and writing. It stops compiling if the type gains one.
#define FLAMBEAU_MEMBERS(Type, ...)                       \
  template <class Value, class Visit>                     \
  requires std::same_as<std::remove_const_t<Value>, Type> \
  void members(Value& value, Visit visit) {               \
    auto& [__VA_ARGS__] = value;                          \
    visit_named(#__VA_ARGS__, visit, __VA_ARGS__);        \
  }

template <class Visit, class... Members>
void visit_named(std::string_view names, Visit visit, Members&... values) {
  const auto next_name = [&names] {
    const std::string_view name = names.substr(0, names.find(','));
    names.remove_prefix(std::min(name.size() + 2, names.size()));
    return std::string(name);
  };
  (visit(next_name(), values), ...);
}

FLAMBEAU_MEMBERS(Affine, a, b, c, d, e, f)
FLAMBEAU_MEMBERS(Variation, name, weight, parameters, stage, flavor, added, formula)
FLAMBEAU_MEMBERS(Extras, attributes, elements)
FLAMBEAU_MEMBERS(Oscillation, wave, frequency, offset, weight, color, color_speed, direct_color, opacity, affine, post,
                 variations, extras)
FLAMBEAU_MEMBERS(Xform, name, weight, affine, post, variations, color, color_speed, direct_color, opacity, xaos,
                 animate, motions, extras, circles, dormant)
FLAMBEAU_MEMBERS(Palette, colors, mode, span)
FLAMBEAU_MEMBERS(Layer, xforms, finals, palette, weight, density, name, extras)
FLAMBEAU_MEMBERS(Camera, center_x, center_y, scale, zoom, rotate, pitch, yaw, z, perspective, depth_blur, blur_curve)
FLAMBEAU_MEMBERS(Filter, shape, radius, style)
FLAMBEAU_MEMBERS(Estimator, radius, minimum, curve)
FLAMBEAU_MEMBERS(Curve::Point, x, y, weight)
FLAMBEAU_MEMBERS(Curve, kind, points)
FLAMBEAU_MEMBERS(Color, r, g, b, a)
FLAMBEAU_MEMBERS(Tone, brightness, gamma, gamma_threshold, vibrancy, highlight_power, density_scale, exposure,
                 output_gain, early_clip, background, curves)
FLAMBEAU_MEMBERS(Orbits, length, fuse, start_range, escape_radius)
FLAMBEAU_MEMBERS(Shutter, samples, width, shape, exponent)
FLAMBEAU_MEMBERS(Interpolation, smooth, affines, colors, rgb_share)
FLAMBEAU_MEMBERS(Pace, turns, turn_seconds, clockwise, blend_turns, blend_seconds, blend_clockwise, linear_blend,
                 stagger)
FLAMBEAU_MEMBERS(Sway, wave, frequency, offset, amounts)
FLAMBEAU_MEMBERS(Original, dialect, text, pack, before, after)
FLAMBEAU_MEMBERS(Flame, name, time, width, height, quality, supersample, layers, camera, filter, estimator, tone,
                 opacity_rule, orbits, shutter, interpolation, extras, pace, sways, original)

// The last value of each enumeration. They travel as numbers.
constexpr std::tuple last_values{Stage::post,
                                 Flavor::flam3,
                                 Oscillation::Wave::saw,
                                 Palette::Mode::linear,
                                 Palette::Span::gaps,
                                 FilterShape::quadratic,
                                 Filter::Style::fractorium,
                                 Curve::Kind::bezier,
                                 OpacityRule::probability,
                                 Shutter::Shape::exponential,
                                 Interpolation::Affines::older,
                                 Interpolation::Colors::hsv_circular};

template <class T>
concept Record = requires(T value) {
  members(value, [](const std::string&, auto&) {});
};
template <class T>
concept List = requires(T list) {
  list[0].operator==(list[0]);
}
&&std::ranges::random_access_range<T>;

template <class T>
Json written(const T& value) {
  Json json;
  if constexpr (Record<T>) {
    members(value, [&](const std::string& name, const auto& member) { json[name] = written(member); });
  } else if constexpr (List<T>) {
    json = Json::array();
    for (const auto& item : value) json.push_back(written(item));
  } else {
    json = value;
  }
  return json;
}

std::int64_t whole(const Json& json, const std::string& name, double low, double high) {
  const double value = json.is_number() ? json.get<double>() : std::nan("");
  if (value >= low && value <= high && value == std::floor(value)) return static_cast<std::int64_t>(value);
  throw Error(fmt::format("{} must be a whole number from {} to {}", name, low, high));
}

template <class T>
void read_into(T& value, const Json& json, const std::string& name) {
  if constexpr (Record<T>) {
    if (!json.is_object()) throw Error(name + " must be an object");
    members(value, [&](const std::string& key, auto& member) {
      if (const auto found = json.find(key); found != json.end()) read_into(member, *found, key);
    });
  } else if constexpr (List<T>) {
    if constexpr (requires { value.clear(); }) value.resize(json.size());
    if (!json.is_array() || json.size() != value.size()) throw Error(name + " must be a list of the right length");
    for (std::size_t i = 0; i < value.size(); ++i) read_into(value[i], json[i], name);
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(whole(json, name, 0, static_cast<int>(std::get<T>(last_values))));
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    value = static_cast<T>(whole(json, name, 0, std::numeric_limits<int>::max()));
  } else {
    if constexpr (std::is_same_v<T, double>) {
      // JSON has no infinity.
      value = std::numeric_limits<double>::infinity();
      if (json.is_null()) return;
    }
    try {
      value = json.get<T>();
    } catch (const Json::exception&) {
      throw Error(name + " has a value of the wrong type");
    }
  }
}

}  // namespace

Json json_of(const Flame& flame) { return written(flame); }
Json json_of(const std::vector<Color>& colors) { return written(colors); }

Flame flame_of(const Json& json) {
  Flame flame;
  read_into(flame, json, "the flame");
  return flame;
}

Variation variation_of(const Json& json) {
  Variation variation;
  read_into(variation, json, "the variation");
  return variation;
}

int whole_of(const Json& object, const char* name, int low, int high) {
  const auto found = object.find(name);
  return static_cast<int>(whole(found == object.end() ? Json() : *found, name, low, high));
}

}  // namespace flambeau::studio
