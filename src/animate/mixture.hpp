#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace flambeau::animate {

inline constexpr std::size_t most_keys = 4;

/// How much each key counts. The shares add up to 1; a spline's outer ones are negative.
struct Mixture {
  std::array<double, most_keys> shares{1};
  std::size_t count = 1;
  std::size_t nearest = 0;

  /// `progress` goes from 0 to 1 between the two keys, or the middle two of four, which get a Catmull-Rom spline.
  static Mixture at(double progress, std::size_t count) {
    const double t = progress, s = 1 - t;
    const std::size_t later = t > 0.5 ? 1 : 0;
    if (count == 1) return {};
    if (count == 2) return {{s, t}, count, later};
    return {{-t * s * s / 2, s * (1 + t - 1.5 * t * t), t * (1 + s - 1.5 * s * s), -s * t * t / 2}, count, 1 + later};
  }

  /// Blends `value(key)`. The result is exact at a key, and where the keys agree.
  template <class Value>
  double of(const Value& value) const {
    const double base = value(nearest);
    double sum = base;
    for (std::size_t key = 0; key < count; ++key) {
      if (key != nearest && shares[key] != 0) sum += shares[key] * (value(key) - base);
    }
    return sum;
  }

  /// The same, but it overshoots the keys only as far as `low` and `high`.
  template <class Value>
  double of(const Value& value, double low, double high) const {
    return limit(of(value), value, low, high);
  }

  /// Clamps `number` to a range that is widened to hold each key's `value`.
  template <class Value>
  double limit(double number, const Value& value, double low, double high) const {
    for (std::size_t key = 0; key < count; ++key) {
      low = std::min<double>(low, value(key));
      high = std::max<double>(high, value(key));
    }
    return std::clamp(number, low, high);
  }

  /// Whether the nearest key's `value` is the whole of the blend.
  template <class Value>
  bool is_settled(const Value& value) const {
    for (std::size_t key = 0; key < count; ++key) {
      if (key != nearest && shares[key] != 0 && value(key) != value(nearest)) return false;
    }
    return true;
  }
};

inline double ease(double t) { return t * t * (3 - 2 * t); }

}  // namespace flambeau::animate
