#include "flame/curve.hpp"

#include <algorithm>

namespace flambeau {
namespace {

double bezier(const std::vector<Curve::Point>& points, double t) {
  const double s = 1 - t;
  const std::array basis{s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
  double sum = 0, total = 0;
  for (std::size_t i = 0; i < basis.size() && i < points.size(); ++i) {
    sum += basis[i] * points[i].weight * points[i].y;
    total += basis[i] * points[i].weight;
  }
  return total != 0 ? sum / total : t;
}

/// Cubic pieces through the points. As in Fractorium, the bend at a point comes from its two neighbours alone.
double spline(const std::vector<Curve::Point>& points, double x) {
  if (x <= points.front().x) return points.front().y;
  if (x >= points.back().x) return points.back().y;
  const auto width = [&](std::size_t i) { return std::max(points[i + 1].x - points[i].x, 1e-12); };
  const auto slope = [&](std::size_t i) { return (points[i + 1].y - points[i].y) / width(i); };
  const auto bend = [&](std::size_t i) {
    return i == 0 || i + 1 == points.size() ? 0 : 3 * (slope(i) - slope(i - 1)) / (width(i) + width(i - 1));
  };
  std::size_t i = 0;
  while (points[i + 1].x < x) ++i;
  const double after = (x - points[i].x) / width(i), before = 1 - after;
  const double bulge = (before * before * before - before) * bend(i) + (after * after * after - after) * bend(i + 1);
  return before * points[i].y + after * points[i + 1].y + bulge * width(i) * width(i) / 6;
}

}  // namespace

double height_at(const Curve& curve, double x) {
  return curve.kind == Curve::Kind::bezier ? bezier(curve.points, x) : spline(curve.points, x);
}

}  // namespace flambeau
