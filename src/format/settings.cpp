#include "flambeau/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "flame/limits.hpp"
#include "format/attributes.hpp"
#include "format/colors.hpp"
#include "format/dialect.hpp"
#include "format/read_curves.hpp"
#include "format/text.hpp"
#include "variations/spelling.hpp"

namespace flambeau {
namespace {

using namespace format;

/// A value as it was typed. Where a reader would round or clamp, it is refused.
class Value {
 public:
  Value(std::string_view name, std::string_view text) : attribute_{std::string(name), std::string(text)} {}

  const std::string& text() const { return attribute_.value; }
  double number() const { return number_of(attribute_); }

  int whole() const {
    if (number() != std::trunc(number())) refuse("a whole number");
    return whole_number(attribute_, number());
  }

  bool flag() const {
    constexpr auto flags = std::to_array<std::string_view>({"0", "1", "false", "true"});
    return choice_of(attribute_, flags) % 2 == 1;
  }

  template <class Enum>
  Enum choice(std::span<const std::string_view> words) const {
    return static_cast<Enum>(choice_of(attribute_, words));
  }

  std::pair<double, double> point() const {
    const std::optional<std::vector<double>> numbers = list();
    if (!numbers || numbers->size() != 2) refuse("2 numbers, x and y");
    return {numbers->front(), numbers->back()};
  }

  Color color() const {
    const std::string_view word = trim(text());
    if (word.size() == 7 && word[0] == '#' && word.find_first_not_of("0123456789abcdefABCDEF", 1) == word.npos) {
      return hex_colors(word.substr(1), HexLayout::rgb).front();
    }
    const std::optional<std::vector<double>> rgb = fractions();
    if (!rgb || rgb->size() != 3) refuse("red, green and blue from 0 to 1, or #rrggbb");
    return {(*rgb)[0], (*rgb)[1], (*rgb)[2]};
  }

  Curve curve() const {
    constexpr std::string_view demand = "two or more pairs of x and y from 0 to 1 with x rising, or empty";
    const std::optional<std::vector<double>> numbers = fractions();
    if (!numbers || numbers->size() == 2 || numbers->size() % 2 == 1) refuse(demand);
    std::vector<Curve::Point> points;
    for (std::size_t i = 0; i < numbers->size(); i += 2) {
      if (!points.empty() && (*numbers)[i] <= points.back().x) refuse(demand);
      points.push_back({(*numbers)[i], (*numbers)[i + 1]});
    }
    return spline_through(std::move(points));
  }

 private:
  [[noreturn]] void refuse(std::string_view demand) const {
    throw Error(fmt::format("{} is {}; it must be {}", attribute_.name, in_quotes(text()), demand));
  }

  /// Numbers with commas or spaces between them.
  std::optional<std::vector<double>> list() const {
    std::string spaced = text();
    std::ranges::replace(spaced, ',', ' ');
    std::vector<double> numbers;
    for (const std::string_view word : split_words(spaced)) {
      const std::optional<double> parsed = to_number(word);
      if (!parsed) return std::nullopt;
      numbers.push_back(*parsed);
    }
    return numbers;
  }

  std::optional<std::vector<double>> fractions() const {
    std::optional<std::vector<double>> numbers = list();
    if (numbers && !std::ranges::all_of(*numbers, [](double x) { return x >= 0 && x <= 1; })) return std::nullopt;
    return numbers;
  }

  Attribute attribute_;
};

template <auto part, auto member>
void set_number(Flame& flame, const Value& value) {
  flame.*part.*member = value.number();
}

template <std::size_t channel>
void set_curve(Flame& flame, const Value& value) {
  flame.tone.curves[channel] = value.curve();
}

void set_background(Flame& flame, const Value& value) {
  // The output gain multiplies the background too. flam3's is part of what the numbers mean; a white level is not.
  const double gain = is_slight_gain(flame.tone.output_gain) ? 1 : flame.tone.output_gain;
  const Color color = value.color();
  flame.tone.background = {color.r / gain, color.g / gain, color.b / gain};
}

void set_palette_mode(Flame& flame, const Value& value) {
  for (Layer& layer : flame.layers) layer.palette.mode = value.choice<Palette::Mode>(words::palette_modes);
}

struct Setting {
  std::string_view name;
  void (*apply)(Flame&, const Value&);
};

constexpr auto settings = std::to_array<Setting>({
    {"brightness", set_number<&Flame::tone, &Tone::brightness>},
    {"gamma", set_number<&Flame::tone, &Tone::gamma>},
    {"gamma_threshold", set_number<&Flame::tone, &Tone::gamma_threshold>},
    {"vibrancy", set_number<&Flame::tone, &Tone::vibrancy>},
    {"highlight_power", set_number<&Flame::tone, &Tone::highlight_power>},
    {"early_clip", [](Flame& f, const Value& v) { f.tone.early_clip = v.flag(); }},
    {"background", set_background},
    {"filter", set_number<&Flame::filter, &Filter::radius>},
    {"filter_shape", [](Flame& f, const Value& v) { f.filter.shape = v.choice<FilterShape>(words::filter_shapes); }},
    {"estimator_radius", set_number<&Flame::estimator, &Estimator::radius>},
    {"estimator_minimum", set_number<&Flame::estimator, &Estimator::minimum>},
    {"estimator_curve", set_number<&Flame::estimator, &Estimator::curve>},
    {"curve", set_curve<0>},
    {"curve_red", set_curve<1>},
    {"curve_green", set_curve<2>},
    {"curve_blue", set_curve<3>},
    {words::curves[0], set_curve<0>},
    {words::curves[1], set_curve<1>},
    {words::curves[2], set_curve<2>},
    {words::curves[3], set_curve<3>},

    {"quality", [](Flame& f, const Value& v) { f.quality = v.number(); }},
    {"supersample", [](Flame& f, const Value& v) { f.supersample = v.whole(); }},
    {"scale", set_number<&Flame::camera, &Camera::scale>},
    {"zoom", set_number<&Flame::camera, &Camera::zoom>},
    {"rotate", set_number<&Flame::camera, &Camera::rotate>},
    {"center", [](Flame& f, const Value& v) { std::tie(f.camera.center_x, f.camera.center_y) = v.point(); }},
    {"cam_pitch", set_number<&Flame::camera, &Camera::pitch>},
    {"cam_yaw", set_number<&Flame::camera, &Camera::yaw>},
    {"cam_zpos", set_number<&Flame::camera, &Camera::z>},
    {"cam_perspective", set_number<&Flame::camera, &Camera::perspective>},
    {"cam_dof", set_number<&Flame::camera, &Camera::depth_blur>},
    {"palette_mode", set_palette_mode},
    {"sub_batch_size", [](Flame& f, const Value& v) { f.orbits.length = v.whole(); }},
    {"fuse", [](Flame& f, const Value& v) { f.orbits.fuse = v.whole(); }},
    {"name", [](Flame& f, const Value& v) { f.name = v.text(); }},

    {"temporal_samples", [](Flame& f, const Value& v) { f.shutter.samples = v.whole(); }},
    {"temporal_filter_type",
     [](Flame& f, const Value& v) { f.shutter.shape = v.choice<Shutter::Shape>(words::shutter_shapes); }},
    {"temporal_filter_width", set_number<&Flame::shutter, &Shutter::width>},
    {"temporal_filter_exp", set_number<&Flame::shutter, &Shutter::exponent>},
    {"interpolation", [](Flame& f, const Value& v) { f.interpolation.smooth = v.choice<bool>(words::interpolations); }},
    {"interpolation_type",
     [](Flame& f,
        const Value& v) { f.interpolation.affines = v.choice<Interpolation::Affines>(words::affine_interpolations); }},
    {"palette_interpolation",
     [](Flame& f,
        const Value& v) { f.interpolation.colors = v.choice<Interpolation::Colors>(words::palette_interpolations); }},
    {"rotations", set_number<&Flame::pace, &Pace::turns>},
    {"seconds_per_rotation", set_number<&Flame::pace, &Pace::turn_seconds>},
    {"rotate_xforms_cw", [](Flame& f, const Value& v) { f.pace.clockwise = v.flag(); }},
    {"rotations_per_blend", [](Flame& f, const Value& v) { f.pace.blend_turns = v.whole(); }},
    {"blend_seconds", set_number<&Flame::pace, &Pace::blend_seconds>},
    {"blend_rotate_xforms_cw", [](Flame& f, const Value& v) { f.pace.blend_clockwise = v.flag(); }},
    {"linear_blend", [](Flame& f, const Value& v) { f.pace.linear_blend = v.flag(); }},
    {"stagger", set_number<&Flame::pace, &Pace::stagger>},
    {"hsv_rgb_palette_blend", set_number<&Flame::interpolation, &Interpolation::rgb_share>},
});

const Setting& setting_named(std::string_view name) {
  const std::string lower = lower_case(trim(name));
  const auto distance = [&](const Setting& setting) { return variations::edit_distance(lower, setting.name); };
  const Setting& nearest = *std::ranges::min_element(settings, {}, distance);
  if (nearest.name == lower) return nearest;
  throw Error(fmt::format("unknown setting {}; the nearest known one is \"{}\"", in_quotes(name), nearest.name));
}

/// A valid flame that stays so with any one value that some flame may have.
Flame lenient_flame() {
  return {.width = 1,
          .height = 1,
          .quality = 1e-9,
          .layers = {{.xforms = {{}}, .palette = {{{}}}}},
          .camera = {.zoom = -limits::zoom},
          .orbits = {.length = limits::orbit_length, .fuse = 0}};
}

}  // namespace

void set(Flame& flame, std::string_view name, std::string_view value) {
  const Setting& setting = setting_named(name);
  const Value typed(setting.name, value);
  Flame trial = lenient_flame();
  setting.apply(trial, typed);
  trial.validate();
  setting.apply(flame, typed);
}

}  // namespace flambeau
