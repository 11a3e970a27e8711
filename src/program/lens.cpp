#include "program/lens.hpp"

#include <cmath>

#include "flame/filter.hpp"

namespace flambeau::program {
namespace {

using namespace variations;

void turn(Real& a, Real& b, Real angle) {
  const Real cosine = cos(angle), sine = sin(angle), turned = cosine * a - sine * b;
  b = sine * a + cosine * b;
  a = turned;
}

void turn_by(Real& a, Real& b, double angle) {
  if (angle != 0) turn(a, b, uniform(angle));
}

}  // namespace

Lens::Lens(const Flame& flame, double cells_per_unit, bool y_up)
    : flame_(flame),
      views_(flame),
      across_(cells_per_unit),
      down_(y_up ? -cells_per_unit : cells_per_unit),
      center_x_(flame.camera.center_x),
      center_y_(flame.camera.center_y),
      height_(flame.camera.rule == Camera::Rule::flam3 ? flame.camera.z : 0) {
  const double angle = flame.camera.rotate * pi / 180;
  const bool is_stereo = views_.count() > 1;
  if (flame.camera.rule == Camera::Rule::jwildfire) {
    // Its eyes see a flat flame turned twice.
    first_turn_ = is_3d(flame) || is_stereo ? angle : 0;
    last_turn_ = is_3d(flame) ? 0 : angle;
  } else if (is_stereo) {
    // The eyes must lie side by side in the picture.
    first_turn_ = angle;
    center_x_ = flame.camera.center_x * std::cos(angle) - flame.camera.center_y * std::sin(angle);
    center_y_ = flame.camera.center_x * std::sin(angle) + flame.camera.center_y * std::cos(angle);
  } else {
    last_turn_ = angle;
  }
  if (const double border = filter_border(flame.filter, flame.supersample); border > 0 && flame.supersample > 1) {
    // JWildfire counts the border's cells as pixels when it frames the flame.
    const auto shrunk = [&](int pixels) { return (pixels + 2 * border / flame.supersample) / (pixels + 2 * border); };
    across_ *= shrunk(views_.width);
    down_ *= shrunk(views_.height);
  }
}

Real Lens::lean(Real column, Real row) const {
  if (views_.count() == 1) return 0;
  return (2 * column - 1) * (row + 1) * uniform((flame_.stereo.swapped ? -1.0 : 1.0) / views_.rows);
}

/// About the left edge of the view, as in JWildfire.
void Lens::turn_eye(Point& point, Real lean) const {
  const Real x = uniform(center_x_ - views_.width * flame_.supersample / 2.0 / cells_per_unit(flame_));
  const Real z = uniform(flame_.stereo.depth);
  Real across = point.x - x, depth = point.z - z;
  turn(across, depth, lean * uniform(flame_.stereo.angle * pi / 180));
  point = {across + x, point.y, depth + z};
}

Point Lens::seen(Point p, Real lean) const {
  const Camera& camera = flame_.camera;
  p.z -= uniform(height_);
  turn_by(p.x, p.y, -camera.yaw);
  turn_by(p.x, p.z, -camera.roll);
  turn_by(p.y, p.z, camera.pitch);
  turn_by(p.x, p.y, first_turn_);
  if (views_.count() > 1) {
    turn_eye(p, lean);
    p.x += lean * uniform(flame_.stereo.distance);
  }
  if (camera.shift_x == 0 && camera.shift_y == 0 && camera.shift_z == 0) return p;
  return {p.x + uniform(camera.shift_x), p.y + uniform(camera.shift_y), p.z + uniform(camera.shift_z)};
}

Point Lens::unseen(Point p, Real lean) const {
  const Camera& camera = flame_.camera;
  p = {p.x - uniform(camera.shift_x), p.y - uniform(camera.shift_y), p.z - uniform(camera.shift_z)};
  if (views_.count() > 1) {
    p.x -= lean * uniform(flame_.stereo.distance);
    turn_eye(p, -lean);
  }
  turn(p.x, p.y, uniform(-first_turn_));
  turn(p.y, p.z, uniform(-camera.pitch));
  turn(p.x, p.z, uniform(camera.roll));
  turn(p.x, p.y, uniform(camera.yaw));
  return {p.x, p.y, p.z + uniform(height_)};
}

Real Lens::distance(Real depth) const {
  const Camera& camera = flame_.camera;
  return (camera.shift_z == 0 ? Real(1) : uniform(1 + camera.shift_z)) - uniform(camera.perspective) * depth;
}

Point Lens::from_eye(Point seen) const {
  Point to{seen.x - uniform(center_x_), seen.y - uniform(center_y_), -seen.z};
  if (flame_.camera.perspective != 0) {
    const double away = 1 / std::abs(flame_.camera.perspective);
    to = {seen.x, seen.y, distance(seen.z) * uniform(away)};
    turn(to.x, to.z, uniform(std::atan2(center_x_, away)));
    turn(to.y, to.z, uniform(std::atan2(center_y_, std::hypot(center_x_, away))));
  }
  turn(to.x, to.y, uniform(last_turn_));
  return {to.x, to.y * uniform(std::copysign(1.0, down_)), to.z};
}

Vec2 Lens::middle() const { return {uniform(middle(views_.width, across_)), uniform(middle(views_.height, down_))}; }

/// Many attractors crowd against an axis, which is a cell's edge. Adding a distant origin would round them over it.
double Lens::middle(int pixels, double direction) const {
  return pixels * flame_.supersample % 2 / 2.0 +
         (flame_.filter.style == Filter::Style::jwildfire ? std::copysign(0.5, direction) : 0);
}

Vec2 Lens::to_cells(Vec2 flat) const {
  // Taking the centre off first keeps the digits that a deep zoom needs.
  const Real x = flat.x - uniform(center_x_), y = flat.y - uniform(center_y_);
  const double cosine = std::cos(last_turn_), sine = std::sin(last_turn_);
  const Real column =
      uniform(-sine * across_) * y + (uniform(cosine * across_) * x + uniform(middle(views_.width, across_)));
  const Real row = uniform(cosine * down_) * y + (uniform(sine * down_) * x + uniform(middle(views_.height, down_)));
  return {column, row};
}

Vec2 Lens::from_cells(Vec2 cells) const {
  const Vec2 turned{(cells.x - uniform(middle(views_.width, across_))) / uniform(across_),
                    (cells.y - uniform(middle(views_.height, down_))) / uniform(down_)};
  return rotate(turned, uniform(-last_turn_)) + Vec2{uniform(center_x_), uniform(center_y_)};
}

}  // namespace flambeau::program
