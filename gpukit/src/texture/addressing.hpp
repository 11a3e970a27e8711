// From coordinates to texel indexes and weights, in the fixed-point arithmetic of NVIDIA's texture units.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include <gpukit/texture/description.hpp>

namespace gpukit::detail {

/// Weights and levels of detail count in 256ths.
inline constexpr int unit = 256;

/// The index of a texel that lies in the border.
inline constexpr std::int64_t in_border = -1;

/// A coordinate in texels, near enough to the texture for integer arithmetic.
inline double texel_coordinate(float coordinate, std::int64_t size, bool normalized, Address mode) {
  double x = std::isnormal(coordinate) || std::isinf(coordinate) ? coordinate : 0;
  if (normalized) {
    if (mode == Address::wrap || mode == Address::mirror) x = std::isinf(x) ? 0 : x - 2 * std::floor(x / 2);
    constexpr double resolution = 1 << 21;
    x = std::floor(x * resolution) / resolution * static_cast<double>(size);
  }
  return std::clamp(x, -2.0, 2.0 * static_cast<double>(size) + 2);
}

inline std::int64_t apply_address(std::int64_t index, std::int64_t size, Address mode) {
  if (index >= 0 && index < size) return index;
  if (mode == Address::border) return in_border;
  if (mode == Address::clamp) return index < 0 ? 0 : size - 1;
  const std::int64_t period = mode == Address::wrap ? size : 2 * size;
  const std::int64_t phase = (index % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

/// The two texels of a linear filter along one axis: `first`, and the next with `weight`.
struct Span {
  std::int64_t first = 0;
  int weight = 0;
};

inline Span linear_span(double x) {
  const auto fixed = static_cast<std::int64_t>(std::floor((x - 0.5) * unit + 0.5));
  return {fixed >> 8, static_cast<int>(fixed & (unit - 1))};
}

/// The part of `total` that goes to each corner of a cell's slice z, in the order x + 2y. The parts of both slices are
/// whole and add up exactly.
inline std::array<int, 4> quad_weights(int total, const std::array<Span, 3>& spans, int z) {
  const auto part = [](int whole, int weight) { return (whole * weight + unit / 2) / unit; };
  const int near = part(total, unit - spans[2].weight);
  const int slice = z == 0 ? near : total - near;
  const int right = part(slice, spans[0].weight);
  const int left = slice - right;
  const int top_left = part(left, unit - spans[1].weight);
  const int bottom_right = part(right, spans[1].weight);
  return {top_left, right - bottom_right, left - top_left, bottom_right};
}

}  // namespace gpukit::detail
