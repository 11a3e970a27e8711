#include "variations/shared/special.hpp"

#include <array>
#include <cmath>
#include <initializer_list>

namespace flambeau::variations {
namespace {

/// The coefficients run from the highest power down.
Real horner(Real a, std::initializer_list<double> coefficients) {
  Real sum = 0;
  for (const double coefficient : coefficients) sum = sum * a + coefficient;
  return sum;
}

/// The functions of a real `u` at the parameter m = 1 - `complement`, for a uniform, positive complement. Each
/// descending Landen transformation about squares the modulus, and at modulus 0 they are the sine, the cosine and 1.
Jacobi by_landen(Real u, Real complement) {
  // Enough for seven digits down to a complement of 1e-6.
  std::array<Real, 5> moduli;
  Real co_modulus = sqrt(complement);
  Real shrink = 1;
  for (Real& modulus : moduli) {
    modulus = (1 - co_modulus) / (1 + co_modulus);
    co_modulus = 2 * sqrt(co_modulus) / (1 + co_modulus);
    shrink /= 1 + modulus;
  }
  Jacobi f{sin(shrink * u), cos(shrink * u), 1};
  for (std::size_t i = moduli.size(); i-- > 0;) {
    const Real bend = moduli[i] * square(f.sn);
    const Real scale = 1 / (1 + bend);
    f = {(1 + moduli[i]) * f.sn * scale, f.cn * f.dn * scale, (1 - bend) * scale};
  }
  return f;
}

}  // namespace

// Hastings's approximation of the tail.
Real error_function(Real a) {
  const Real t = 1 / (0.3275911 * abs(a) + 1);
  const Real tail = horner(t, {1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592, 0});
  return sign(a) * (1 - tail * exp(-square(a)));
}

// Stirling's series four steps higher, where it has converged. The steps are relative so that they cannot overflow.
Real log_gamma(Real a) {
  const Real higher = a + 4;
  const Real inverse = 1 / higher;
  Real steps = 1;
  for (int i = 0; i < 4; ++i) steps *= (a + i) * inverse;
  const Real series = inverse * horner(square(inverse), {1.0 / 1260, -1.0 / 360, 1.0 / 12});
  return (a - 0.5) * log(higher) - higher + 0.5 * std::log(tau) + series - log(steps);
}

// Bessel's integral by the midpoint rule near zero, and Hankel's expansion beyond.
Real bessel_j1(Real a) {
  constexpr int nodes = 7;
  Real integral = 0;
  for (int i = 0; i < nodes; ++i) {
    const double height = std::sin((i + 0.5) * pi / (2 * nodes));
    integral += (height / nodes) * sin(height * a);
  }
  const Real inverse = 1 / abs(a);
  const Real in_phase = horner(square(inverse), {-4725.0 / 32768, 15.0 / 128, 1});
  const Real quadrature = inverse * horner(square(inverse), {72765.0 / 262144, -105.0 / 1024, 3.0 / 8});
  const Real phase = abs(a) - 0.75 * pi;
  const Real far = sqrt((2 / pi) * inverse) * (in_phase * cos(phase) - quadrature * sin(phase));
  return select(abs(a) < 12, integral, sign(a) * far);
}

Jacobi jacobi(Real u, Real complement) {
  // Above m = 1, the reciprocal parameter gives the same functions with cn and dn exchanged.
  const Bool above_one = complement < 0;
  const Real m = select(above_one, 1 - complement, 1);
  const Jacobi f = by_landen(sqrt(m) * u, abs(complement) / m);
  // At m = 1 the period is infinite and the transformation makes no progress.
  const Bool aperiodic = complement == 0;
  const Real sech = 1 / cosh(u);
  return {select(aperiodic, tanh(u), f.sn / sqrt(m)), select(aperiodic, sech, select(above_one, f.dn, f.cn)),
          select(aperiodic, sech, select(above_one, f.cn, f.dn))};
}

}  // namespace flambeau::variations
