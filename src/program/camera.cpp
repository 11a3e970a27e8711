#include "program/camera.hpp"

#include <cmath>

namespace flambeau::program {
namespace {

using namespace variations;

/// How far depth blur reaches at unit depth.
Real blur_radius(const Flame& flame, const View& view, Real x, Real y) {
  const Camera& camera = flame.camera;
  const Real radius = uniform(0.1 * camera.depth_blur);
  if (camera.blur_curve == 0) return radius;
  // Distances are measured against the frame plus the border that Fractorium, whose control this is, gives it.
  constexpr double border = 10;
  const double pixels_per_unit = view.cells_per_unit / flame.supersample;
  const Real across = x * uniform(pixels_per_unit / (flame.width / 2.0 + border));
  const Real down = y * uniform(pixels_per_unit / (flame.height / 2.0 + border));
  return radius * uniform(25 / camera.blur_curve) * (across * across + down * down);
}

Point flatten(const Flame& flame, const View& view, Point p) {
  const Camera& camera = flame.camera;
  const auto turn = [](Real& a, Real& b, double angle) {
    if (angle == 0) return;
    const Real cosine = uniform(std::cos(angle)), sine = uniform(std::sin(angle));
    const Real turned = cosine * a - sine * b;
    b = sine * a + cosine * b;
    a = turned;
  };
  p.z -= uniform(camera.z);
  turn(p.x, p.y, -camera.yaw);
  turn(p.y, p.z, camera.pitch);
  if (camera.depth_blur != 0) {
    const Real angle = tau * random_unit();
    const Real distance = random_unit() * blur_radius(flame, view, p.x, p.y) * p.z;
    p.x += distance * cos(angle);
    p.y += distance * sin(angle);
  }
  if (camera.perspective == 0) return p;
  const Real nearness = 1 / (1 - uniform(camera.perspective) * p.z);
  return {p.x * nearness, p.y * nearness, p.z};
}

}  // namespace

Projection project(const Flame& flame, const View& view, const Point& point) {
  const Camera& camera = flame.camera;
  const Point flat = flatten(flame, view, point);
  // Taking the centre off first keeps the digits that a deep zoom needs.
  const Real x = flat.x - uniform(camera.center_x), y = flat.y - uniform(camera.center_y);
  const double angle = camera.rotate * pi / 180, flip = view.y_up ? -1 : 1;
  const double cosine = std::cos(angle) * view.cells_per_unit, sine = std::sin(angle) * view.cells_per_unit;
  // Many attractors crowd against an axis, which is a cell's edge. Adding a distant origin would round them over it.
  const auto middle = [&](int pixels) { return uniform(pixels * flame.supersample % 2 / 2.0); };
  const Real column = uniform(-sine) * y + (uniform(cosine) * x + middle(flame.width));
  const Real row = uniform(flip * cosine) * y + (uniform(flip * sine) * x + middle(flame.height));
  constexpr double far_outside = -1e9;
  return {floor_to_int(max(column, far_outside)), floor_to_int(row), flat.z};
}

}  // namespace flambeau::program
