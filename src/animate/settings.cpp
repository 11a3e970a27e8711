#include "animate/settings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include "flame/curve.hpp"
#include "flame/opacity.hpp"

namespace flambeau::animate {
namespace {

Curve as_spline(const Curve& curve) {
  constexpr int pieces = 64;
  Curve spline;
  for (int i = 0; i <= pieces; ++i) {
    const double x = static_cast<double>(i) / pieces;
    spline.points.push_back({x, curve.points.empty() ? x : height_at(curve, x)});
  }
  return spline;
}

void align_curves(std::span<Flame> keys, std::size_t channel) {
  const Curve& model = keys.front().tone.curves[channel];
  const auto is_alike = [&](const Flame& key) {
    const Curve& curve = key.tone.curves[channel];
    return curve.points.size() == model.points.size() && (curve.kind == model.kind || curve.points.empty());
  };
  if (std::ranges::all_of(keys, is_alike)) return;
  for (Flame& key : keys) key.tone.curves[channel] = as_spline(key.tone.curves[channel]);
}

/// Blends the numbers of one part of a flame, which `part` finds in it.
template <class Part>
class Blender {
 public:
  Blender(std::span<const Flame> keys, const Mixture& mixture, Flame& result, Part part)
      : keys_(keys), mixture_(mixture), result_(result), part_(part) {}

  void any(auto... members) const { (at_least(-endless, members), ...); }
  void not_negative(auto... members) const { (at_least(0, members), ...); }
  /// These overshoot to half of the least key.
  void positive(auto... members) const { (at_least(least(members) / 2, members), ...); }

  double least(auto member) const {
    double value = endless;
    for (const Flame& key : keys_) value = std::min<double>(value, part_(key).*member);
    return value;
  }

  void at_least(double low, auto member) const {
    auto& target = part_(result_).*member;
    using Number = std::remove_reference_t<decltype(target)>;
    const double value =
        std::max(mixture_.of([&](std::size_t key) { return static_cast<double>(part_(keys_[key]).*member); }), low);
    target = static_cast<Number>(std::is_integral_v<Number> ? std::nearbyint(value) : value);
  }

 private:
  static constexpr double endless = std::numeric_limits<double>::infinity();

  std::span<const Flame> keys_;
  const Mixture& mixture_;
  Flame& result_;
  Part part_;
};

void blend_tone(std::span<const Flame> keys, const Mixture& mixture, Flame& result) {
  const Blender tone(
      keys, mixture, result, [](auto& flame) -> auto& { return flame.tone; });
  tone.any(&Tone::vibrancy, &Tone::highlight_power);
  tone.not_negative(&Tone::brightness, &Tone::gamma_threshold);
  tone.positive(&Tone::gamma, &Tone::exposure, &Tone::output_gain);
  // 0 stands for a scale that comes from the quality, so nothing lies between it and another.
  if (tone.least(&Tone::density_scale) > 0) tone.positive(&Tone::density_scale);
  for (const auto member : {&Color::r, &Color::g, &Color::b, &Color::a}) {
    result.tone.background.*member =
        mixture.of([&](std::size_t key) { return keys[key].tone.background.*member; }, 0, 1);
  }
  for (std::size_t channel = 0; channel < result.tone.curves.size(); ++channel) {
    Curve& curve = result.tone.curves[channel];
    for (std::size_t i = 0; i < curve.points.size(); ++i) {
      const Blender point(
          keys, mixture, result, [&](auto& flame) -> auto& { return flame.tone.curves[channel].points[i]; });
      point.any(&Curve::Point::x, &Curve::Point::y);
      point.at_least(std::min(point.least(&Curve::Point::weight), 0.0), &Curve::Point::weight);
      if (i > 0 && curve.kind == Curve::Kind::spline)
        curve.points[i].x = std::max(curve.points[i].x, curve.points[i - 1].x);
    }
  }
}

}  // namespace

void align_settings(std::span<Flame> keys, std::size_t first) {
  const OpacityRule rule = keys[first].opacity_rule;
  for (Flame& key : keys) {
    for (Layer& layer : key.layers) {
      for (Xform& xform : layer.xforms) xform.opacity = convert_opacity(xform.opacity, key.opacity_rule, rule);
    }
    key.opacity_rule = rule;
    key.orbits.escape_radius = keys[first].orbits.escape_radius;
  }
  for (std::size_t channel = 0; channel < keys.front().tone.curves.size(); ++channel) align_curves(keys, channel);
}

void blend_settings(std::span<const Flame> keys, const Mixture& mixture, Flame& result) {
  const auto part = [&](auto member) {
    return Blender(
        keys, mixture, result, [member](auto& flame) -> auto& { return flame.*member; });
  };
  const Blender whole(
      keys, mixture, result, [](auto& flame) -> auto& { return flame; });
  for (const auto member : {&Flame::width, &Flame::height, &Flame::supersample}) whole.at_least(1, member);
  whole.positive(&Flame::quality);
  part(&Flame::camera).positive(&Camera::scale);
  part(&Flame::camera)
      .any(&Camera::center_x, &Camera::center_y, &Camera::zoom, &Camera::rotate, &Camera::pitch, &Camera::yaw,
           &Camera::z, &Camera::perspective, &Camera::depth_blur, &Camera::blur_curve);
  part(&Flame::filter).not_negative(&Filter::radius);
  part(&Flame::estimator).not_negative(&Estimator::radius, &Estimator::minimum);
  const double least_curve = part(&Flame::estimator).least(&Estimator::curve);
  part(&Flame::estimator).at_least(std::min(least_curve, least_curve / 2), &Estimator::curve);
  part(&Flame::orbits).at_least(1, &Orbits::length);
  part(&Flame::orbits).not_negative(&Orbits::fuse, &Orbits::start_range);
  part(&Flame::shutter).at_least(1, &Shutter::samples);
  part(&Flame::shutter).not_negative(&Shutter::width);
  part(&Flame::shutter).any(&Shutter::exponent);
  blend_tone(keys, mixture, result);
}

}  // namespace flambeau::animate
