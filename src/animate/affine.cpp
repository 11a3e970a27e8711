#include "animate/affine.hpp"

#include <cmath>
#include <complex>
#include <numbers>

namespace flambeau::animate {
namespace {

using Axis = std::complex<double>;

constexpr double whole_turn = 2 * std::numbers::pi;

Axis axis_of(const Affine& m, std::size_t which) { return which == 0 ? Axis(m.a, m.b) : Axis(m.c, m.d); }

/// An axis of no length points along the other.
double angle_of(const Affine& m, std::size_t which) {
  return std::arg(axis_of(m, axis_of(m, which) == 0.0 && axis_of(m, 1 - which) != 0.0 ? 1 - which : which));
}

/// Half a turn is taken in the positive sense, whichever way it was rounded.
double nearer_to(double previous, double angle) {
  constexpr double slack = 1e-10;
  const double step = angle - previous;
  if (step > std::numbers::pi + slack) return angle - whole_turn;
  return step < slack - std::numbers::pi ? angle + whole_turn : angle;
}

double within_turn(double start, double angle) {
  while (angle < start) angle += whole_turn;
  while (angle > start + whole_turn) angle -= whole_turn;
  return angle;
}

Axis blend_axis(const Affines& keys, std::size_t which, const Mixture& mixture, const std::optional<Winding>& winding) {
  std::array<double, most_keys> angles{}, lengths{};
  bool vanishes = false;
  for (std::size_t key = 0; key < mixture.count; ++key) {
    const double own = angle_of(keys[key], which);
    angles[key] = winding ? within_turn((*winding)[which], own) : key == 0 ? own : nearer_to(angles[key - 1], own);
    lengths[key] = std::abs(axis_of(keys[key], which));
    vanishes = vanishes || lengths[key] < std::exp(-10);
  }
  const double angle = mixture.of([&](std::size_t key) { return angles[key]; });
  const double length = vanishes ? mixture.of([&](std::size_t key) { return lengths[key]; })
                                 : std::exp(mixture.of([&](std::size_t key) { return std::log(lengths[key]); }));
  return {length * std::cos(angle), length * std::sin(angle)};
}

}  // namespace

Affine turned(const Affine& affine, double turns) {
  const Axis turn = std::polar(1.0, whole_turn * turns), x = turn * axis_of(affine, 0), y = turn * axis_of(affine, 1);
  return {x.real(), x.imag(), y.real(), y.imag(), affine.e, affine.f};
}

Affine circled(const Affine& affine, double turns) {
  const Axis offset = std::polar(1.0, whole_turn * turns) * Axis(affine.e, affine.f);
  return {affine.a, affine.b, affine.c, affine.d, offset.real(), offset.imag()};
}

Winding winding_between(const Affine& from, const Affine& to, bool from_turns) {
  Winding winding{};
  for (std::size_t which = 0; which < winding.size(); ++which) {
    const double first = std::arg(axis_of(from, which));
    const double start = from_turns ? first : nearer_to(first, std::arg(axis_of(to, which)));
    // flam3 keeps it a turn higher, and that rounding decides the way between two equal angles.
    winding[which] = (start + whole_turn) - whole_turn;
  }
  return winding;
}

Affine blend_coefficients(const Affines& keys, const Mixture& mixture) {
  Affine result;
  for (const auto member : coefficients)
    result.*member = mixture.of([&](std::size_t key) { return keys[key].*member; });
  return result;
}

Affine blend_axes(const Affines& keys, const Mixture& mixture, const std::optional<Winding>& winding) {
  if (mixture.is_settled([&](std::size_t key) { return keys[key]; })) return keys[mixture.nearest];
  const Affine straight = blend_coefficients(keys, mixture);
  const Axis x = blend_axis(keys, 0, mixture, winding), y = blend_axis(keys, 1, mixture, winding);
  return {x.real(), x.imag(), y.real(), y.imag(), straight.e, straight.f};
}

}  // namespace flambeau::animate
