#include "program/panorama.hpp"

#include "flame/panorama.hpp"

namespace flambeau::program {
namespace {

using namespace variations;

/// The angle from a point that a projection stretches into a line, and the radius of the circle at that angle.
struct FromPole {
  Real angle, radius;
};

/// No weight is enough at the pole itself. Within the angle `cap`, samples are therefore drawn towards it, by at most a
/// quarter of that, so that every circle gets as many.
FromPole evened(const FromPole& exact, double cap) {
  const Bool is_near = exact.angle < cap;
  return {select(is_near, square(exact.angle) * (1 / cap), exact.angle), select(is_near, cap / 2, exact.radius)};
}

Real with_sign_of(Real sign, Real size) { return select(sign < 0, -size, size); }

Sighting on_sphere(const Flame& flame, const Point& to) {
  const Real level = sqrt(square(to.x) + square(to.z)), length = sqrt(square(level) + square(to.y));
  // Half of the headroom is for `across_edges`.
  const FromPole pole = evened({atan2(level, abs(to.y)), level / length}, 4 / headroom(flame));
  const Real longitude = atan2(to.x, to.z), latitude = with_sign_of(to.y, pi / 2 - pole.angle);
  return {{longitude * uniform(flame.width * flame.supersample / tau),
           latitude * uniform(flame.height * flame.supersample / pi)},
          1 / pole.radius};
}

Sighting on_dome(const Flame& flame, const Point& to) {
  const Real aside = max(sqrt(square(to.x) + square(to.y)), 1e-20), length = sqrt(square(aside) + square(to.z));
  const Real exact = atan2(aside, to.z);
  const FromPole back = evened({pi - exact, aside / length}, tau / headroom(flame));
  const Real angle = select(to.z > 0, exact, pi - back.angle);
  return {angle * uniform(cells_per_dome_radian(flame)) / aside * Vec2{to.x, to.y}, angle / back.radius,
          angle > uniform(flame.camera.dome_angle * pi / 360)};
}

}  // namespace

Sighting sighted(const Flame& flame, const Point& direction) {
  return flame.camera.projection == Camera::Projection::fisheye ? on_dome(flame, direction)
                                                                : on_sphere(flame, direction);
}

Sighting across_edges(const Flame& flame, Sighting sighting) {
  if (flame.camera.projection != Camera::Projection::equirectangular) return sighting;
  // The chance falls off over the second half of so many pixels, so that grain has no edge either.
  constexpr double reach = 32;
  const auto crosses = [&](Real place, double side) -> Bool {
    const Real inside = (uniform(side / 2) - abs(place)) * uniform(1 / std::min(reach * flame.supersample, side / 2));
    const Real chance = clamp(1 - inside, 0, 0.5);
    const Bool chosen = random_unit() < chance;
    sighting.stretch = sighting.stretch / select(chosen, chance, 1 - chance);
    return chosen;
  };
  const double width = flame.width * flame.supersample, height = flame.height * flame.supersample;
  Real &x = sighting.place.x, &y = sighting.place.y;
  const Bool over_pole = crosses(y, height);
  x = select(over_pole, x - with_sign_of(x, uniform(width / 2)), x);
  y = select(over_pole, with_sign_of(y, uniform(height)) - y, y);
  const Bool round_back = crosses(x, width);
  x = select(round_back, x - with_sign_of(x, uniform(width)), x);
  return sighting;
}

}  // namespace flambeau::program
