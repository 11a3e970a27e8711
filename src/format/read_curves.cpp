#include "format/read_curves.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "flame/limits.hpp"

namespace flambeau::format {
namespace {

using Points = std::vector<Curve::Point>;

bool is_neutral(const Points& points) {
  return points.size() < 2 || (points.front().x == 0 && points.back().x == 1 &&
                               std::ranges::all_of(points, [](const Curve::Point& p) { return p.x == p.y; }));
}

/// Apophysis doubles the end points of a curve that it leaves straight. Fractorium moves the doubles inwards.
Curve spline_from_file(Points points) {
  std::ranges::stable_sort(points, {}, &Curve::Point::x);
  const auto is_doubled = [&](std::size_t i, double corner) {
    const auto at_corner = [&](const Curve::Point& p) { return p.x == corner && p.y == corner; };
    return points.size() >= 4 && at_corner(points[i]) && at_corner(points[i + 1]);
  };
  if (is_doubled(0, 0)) points[1] = {0.25, 0.25};
  if (is_doubled(2, 1)) points[3] = {0.75, 0.75};
  return spline_through(std::move(points));
}

}  // namespace

Curve spline_through(std::vector<Curve::Point> points) {
  for (Curve::Point& p : points) p = {std::clamp(p.x, 0.0, 1.0), std::clamp(p.y, 0.0, 1.0)};
  std::ranges::stable_sort(points, {}, &Curve::Point::x);
  points.erase(std::unique(points.begin(), points.end(), [](auto& a, auto& b) { return a.x == b.x; }), points.end());
  return is_neutral(points) ? Curve{} : Curve{Curve::Kind::spline, std::move(points)};
}

std::array<Curve, 4> read_curves(Attributes& attributes, const Dialect& dialect) {
  std::array<Curve, 4> curves{};
  const Attribute* all = attributes.take({"curves"});
  if (all != nullptr) {
    const std::vector<double> numbers = numbers_of(*all, 48, 48);
    for (std::size_t channel = 0; channel < curves.size(); ++channel) {
      Points points;
      for (std::size_t i = 12 * channel; points.size() < 4; i += 3) {
        points.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
      }
      if (dialect.curve_kind == Curve::Kind::spline) {
        curves[channel] = spline_from_file(points);
      } else if (dialect.exact ? points != Points{{0, 0}, {0, 0}, {1, 1}, {1, 1}} : !is_neutral(points)) {
        curves[channel] = {Curve::Kind::bezier, points};
      }
    }
  }

  for (std::size_t channel = 0; channel < curves.size(); ++channel) {
    const Attribute* one = attributes.take({words::curves[channel]});
    if (one == nullptr || (all != nullptr && one < all && !dialect.exact)) continue;
    const std::vector<double> numbers = numbers_of(*one, 2, std::size_t{2} * limits::curve_points);
    if (numbers.size() % 2 == 1) throw Fault(one->line, fmt::format("{} must be pairs of x and y", one->name));
    Points points;
    for (std::size_t i = 0; i < numbers.size(); i += 2) points.push_back({numbers[i], numbers[i + 1]});
    curves[channel] = dialect.exact ? Curve{.points = points} : spline_from_file(points);
  }
  return curves;
}

}  // namespace flambeau::format
