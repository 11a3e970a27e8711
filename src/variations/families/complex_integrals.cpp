// Elliptic integrals and the polylogarithm of the point as a complex number.

#include <cmath>
#include <numbers>

#include "variations/catalog.hpp"
#include "variations/shared/complex_inverses.hpp"
#include "variations/shared/mode.hpp"
#include "variations/shared/plane_variable.hpp"
#include "variations/shared/roots.hpp"
#include "variations/shared/whole_power.hpp"

namespace flambeau::variations::complex_integrals_family {
namespace {

/// Legendre's integral of the first kind at the parameter 1 - `complement`, up to the acute angle whose squared tangent
/// is `rise` / `run`. It is Carlson's symmetric integral, whose arguments each duplication draws closer together.
Real legendre_f(Real rise, Real run, Real complement) {
  std::array<Real, 3> arguments{run, run + complement * rise, run + rise};
  for (int i = 0; i < 6; ++i) {
    const Real a = sqrt(arguments[0]), b = sqrt(arguments[1]), c = sqrt(arguments[2]);
    const Real shift = a * b + c * (a + b);
    for (Real& argument : arguments) argument = 0.25 * (argument + shift);
  }
  const Real inverse_mean = 3 / not_zero(arguments[0] + arguments[1] + arguments[2]);
  const Real x = 1 - inverse_mean * arguments[0], y = 1 - inverse_mean * arguments[1];
  const Real e2 = x * y - square(x + y), e3 = -(x * y) * (x + y);
  return sqrt(rise * inverse_mean) * (1 + e2 * (e2 / 24 - 0.1 - (3.0 / 44) * e3) + e3 / 14);
}

/// F(x + i y | m) = F(lambda | m) + i F(mu | 1 - m), as in Abramowitz and Stegun 17.4.11. The squared tangents of both
/// angles solve quadratics with one discriminant. Beyond a quarter turn, x is folded back.
Result jac_elk(Call& v, Real m) {
  // Further out it is constant, and the squares would overflow a float.
  const Real s = square(sin(v.x)), c = square(cos(v.x)), h = square(sinh(clamp(v.y, -18, 18)));
  const Real for_lambda = c + m * h - (1 - m) * s, for_mu = c - m * h + (1 - m) * s;
  const Real root = sqrt(square(for_lambda) + (4 * (1 - m)) * c * s);
  // Each root is taken in the form that does not cancel.
  const Real lambda = legendre_f(select(for_lambda > 0, 2 * s, root - for_lambda),
                                 select(for_lambda > 0, root + for_lambda, (2 * (1 - m)) * c), 1 - m);
  const Real mu =
      legendre_f(select(for_mu > 0, 2 * h, root - for_mu), select(for_mu > 0, root + for_mu, (2 * m) * c), m);
  return v.weight * Vec2{sign(v.x) * lambda, sign(v.y) * mu};
}

/// The amplitude after one Landen transformation. Before it, that is z, asin z, acos z or i asinh z, by `kind`.
Vec2 first_amplitude(Vec2 z, Vec2 modulus, int kind) {
  const Vec2 i{0, 1};
  const auto halfway = [&](Vec2 amplitude, Vec2 sine) { return 0.5 * (amplitude + complex_asin(modulus * sine)); };
  if (kind == 0) return halfway(z, complex_sin(z));
  if (kind == 1) return halfway(complex_asin(z), z);
  if (kind == 3) return halfway(i * complex_asinh(z), i * z);
  // The arccosine changes sign where z^2 - 1 crosses the square root's cut.
  return halfway(select(z.x < 0, i, -i) * complex_acosh(z), complex_sqrt(Vec2{1, 0} - z * z));
}

/// Each ascending Landen transformation brings the modulus nearer to 1, where the integral is elementary.
Result jac_asn(Call& v, Real re, Real im, Real type) {
  const Vec2 one{1, 0};
  const int kind = choice(type, 7);
  Vec2 modulus{re, im}, start = first_amplitude(xy(v), modulus, kind % 4), scale{v.weight, 0};
  if (kind >= 4) std::swap(modulus, start);
  PlaneVariable amplitude(start);
  for (int step = 0; step < 10; ++step) {
    // A step at modulus 1 would still fold an amplitude beyond a quarter turn.
    const auto transform = [&] {
      amplitude = 0.5 * (amplitude.get() + complex_asin(modulus * complex_sin(amplitude.get())));
    };
    if (step > 0) when(norm(one - modulus) != 0, transform);
    const Vec2 factor = 2 * reciprocal(one + modulus);
    scale = scale * factor;
    modulus = factor * complex_sqrt(modulus);
  }
  return scale * complex_log(complex_tan(0.5 * amplitude.get() + Vec2{pi / 4, 0}));
}

/// The sum of `coefficient(k)` z^k for k below 20.
Vec2 power_series(Vec2 z, const std::function<double(int)>& coefficient) {
  Vec2 sum;
  for (int k = 19; k >= 0; --k) sum = sum * z + Vec2{coefficient(k), 0};
  return sum;
}

/// Riemann's, at any integer but 1. libc++ has none.
double zeta(int s) {
  if (s == 0) return -0.5;
  if (s < 0) {
    const double sign = s % 2 == 0 ? 0 : s % 4 == -1 ? -1 : 1;
    return 2 * sign * std::pow(2 * std::numbers::pi, s - 1) * std::tgamma(1 - s) * zeta(1 - s);
  }
  // The terms from the last on are summed by Euler and Maclaurin's formula.
  constexpr int last = 1000;
  double sum = std::pow(last, -s) * (last / (s - 1.0) + 0.5 + s / (12.0 * last));
  for (int k = last - 1; k > 0; --k) sum += std::pow(k, -s);
  return sum;
}

/// The defining series near the origin, and Crandall's in log z elsewhere. Far out it has not converged, and from 500
/// on, or from order 20, the point is kept.
Result polylogarithm(Call& v, Real given_order, Real exponent) {
  const int order = choice(given_order - 1, 19) + 1;
  const Vec2 z = polar(raised(v.r2(), 0.5 * exponent), exponent * v.angle());
  if (order == 20) return v.weight * z;
  const Vec2 near = power_series(z, [&](int k) { return k == 0 ? 0 : std::pow(k, -order); });

  double harmonic = 0;
  for (int k = 1; k < order; ++k) harmonic += 1.0 / k;
  const Vec2 logarithm = complex_log(z);
  const Vec2 regular = power_series(
      logarithm, [&](int k) { return (order - k == 1 ? harmonic : zeta(order - k)) / std::tgamma(k + 1); });
  const Vec2 singular = complex_log(-logarithm) * whole_power(logarithm, order - 1) / Real(std::tgamma(order));
  return v.weight * select(norm(z) > 250'000, z, select(norm(z) < 0.07, near, regular - singular));
}

}  // namespace

void declare(Catalog& catalog) {
  catalog.adopt("jac_elk", "The incomplete elliptic integral of the first kind, by dark-beam.", {real("k", 0.5, -1, 1)},
                jac_elk);
  catalog.adopt("jac_asn", "The inverses of Jacobi's elliptic functions, with a complex modulus, by dark-beam.",
                {real("kr", 0.5), real("ki", 0), real("type", 1, 0, 7)}, jac_asn);
  catalog.adopt("polylogarithm", "The polylogarithm of order n of a power of the point, by dark-beam.",
                {integer("n", 2, 1), real("zpow", 1)}, polylogarithm);
}

}  // namespace flambeau::variations::complex_integrals_family
