#include "program/camera.hpp"

#include <algorithm>
#include <cmath>

#include "flame/panorama.hpp"
#include "program/bokeh.hpp"
#include "program/lens.hpp"
#include "program/panorama.hpp"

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

/// With depth blur and perspective. A solid's depth blur is left to developing, and a panorama has its own perspective.
Vec2 flatten(const Flame& flame, const View& view, const Lens& lens, Point p) {
  const auto nearness = [&] { return lens.has_perspective() && !is_panorama(flame) ? 1 / lens.distance(p.z) : 1; };
  if (flame.camera.depth_blur != 0 && !flame.solid) {
    if (flame.camera.rule == Camera::Rule::jwildfire || flame.focus.on_point || flame.bokeh != Bokeh())
      return blurred(flame.bokeh, {p.x, p.y}, blur_radius(flame, view, p.x, p.y) * defocus(flame, p), nearness());
    const Real angle = tau * random_unit();
    const Real distance = random_unit() * blur_radius(flame, view, p.x, p.y) * p.z;
    p.x += distance * cos(angle);
    p.y += distance * sin(angle);
  }
  return nearness() * Vec2{p.x, p.y};
}

Vec2 jittered(const Flame& flame, Vec2 place) {
  const Antialias& antialias = flame.antialias;
  if (antialias.amount <= 0 || antialias.radius <= 0 || flame.solid) return place;
  // One draw gives the chance and the length by its high bits, and the direction by its low ones.
  const Int bits = random_bits();
  const Real luck =
      (to_real(shift_right_unsigned(bits, 10)) + 0.5) * uniform(0x1p-22 / std::min(antialias.amount, 1.0));
  const Real length = exp(uniform(antialias.radius) * sqrt(max(-log(luck), 0))) - 1;
  return place + polar(length, to_real(bits & 1023) * (tau / 1024) - pi);
}

Projection in_cell(Vec2 place, Real depth) {
  constexpr double far_outside = -1e9;
  const Int column = floor_to_int(max(place.x, far_outside)), row = floor_to_int(place.y);
  return {column, row, {fract(place.x), fract(place.y)}, depth};
}

Projection in_panorama(const Flame& flame, const Lens& lens, const Point& seen) {
  Sighting sighting = sighted(flame, lens.from_eye(seen));
  sighting.place = jittered(flame, sighting.place);
  sighting = across_edges(flame, sighting);
  Projection at = in_cell(sighting.place + lens.middle(), seen.z);
  at.unseen = sighting.unseen;
  at.weight = min(sighting.stretch * (1 / headroom(flame)), 1);
  return at;
}

/// Moves a projection from the middle of its own view to that view's place in the picture.
void arrange(Projection& at, const Flame& flame, Int view) {
  const Views views(flame);
  const auto move = [&](Int& cell, int pixels, int all_pixels, Int number) {
    const Int cells = uniform_int(pixels * flame.supersample);
    // Any window's margin is narrower than this.
    const Int spare = views.stride > 1 ? 1 << 20 : 0;
    cell = cell + uniform_int(middle_cell(flame, pixels));
    at.unseen = at.unseen || cell < -spare || cell >= cells + spare;
    cell = (views.stride > 1 ? cell * 2 + number : cell + cells * number) - uniform_int(middle_cell(flame, all_pixels));
  };
  move(at.column, views.width, flame.width, view & 1);
  move(at.row, views.height, flame.height, view >> 1);
}

}  // namespace

Real defocus(const Flame& flame, const Point& seen) {
  const Focus& focus = flame.focus;
  if (!focus.on_point)
    return flame.camera.rule == Camera::Rule::flam3 ? seen.z : max(uniform(flame.camera.z) - seen.z, 0);
  const Real squares =
      square(seen.x - uniform(focus.x)) + square(seen.y - uniform(focus.y)) + square(seen.z - uniform(focus.z));
  const Real distance = pow(squares, uniform(1 / focus.exponent));
  const Real t = clamp(1 + (distance - uniform(focus.area)) * uniform(2.25 / std::max(focus.area, 1e-20)), 0, 1);
  return distance * t * t * t * (t * (6 * t - 15) + 10);
}

Projection project(const Flame& flame, const View& view, const Point& point) {
  if (view.from_lamp) {
    const Point seen = view.from_lamp->seen(point);
    return in_cell({seen.x, seen.y}, seen.z);
  }
  const Lens lens(flame, view.cells_per_unit, view.y_up);
  const int views = Views(flame).count();
  const Int number = views > 1 ? to_int(random_unit() * uniform(views)) : 0;
  const Point seen = lens.seen(point, lens.lean(to_real(number & 1), to_real(number >> 1)));
  const Vec2 flat = flatten(flame, view, lens, seen);
  if (is_panorama(flame)) return in_panorama(flame, lens, {flat.x, flat.y, seen.z});
  Projection at = in_cell(jittered(flame, lens.to_cells(flat)), seen.z);
  if (flame.camera.rule == Camera::Rule::jwildfire && lens.has_perspective()) at.unseen = lens.distance(seen.z) < 1e-8;
  if (views > 1) arrange(at, flame, number);
  return at;
}

Int with_weight(Int shade, const Projection& at) {
  if (!at.weight) return shade;
  const Int own = shade & full_weight;
  const Real dither = to_real(shift_right_unsigned(random_bits(), 16)) * 0x1p-16;
  return shade - own + (to_int(to_real(own) * *at.weight + dither) & full_weight);
}

}  // namespace flambeau::program
