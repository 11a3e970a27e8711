// Jacobi's elliptic functions of the point as a complex number.

#include <array>

#include "variations/catalog.hpp"
#include "variations/shared/plane.hpp"

namespace flambeau::variations {
namespace {

struct Jacobi {
  Real sn, cn, dn;
};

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

/// The same for any complement.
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

/// What the addition theorems need to make a function of x + i y. As existing flames expect, the theorems are applied
/// with the parameter k although x is taken at 1 - k and y at k.
struct Parts {
  Jacobi x, y;
  Real scale;  ///< The weight over the theorems' common denominator.
};

Parts parts(const Call& v, Real k) {
  const Jacobi x = jacobi(v.x, k);
  const Jacobi y = jacobi(v.y, 1 - k);
  return {x, y, v.weight / not_zero(square(y.cn) + k * square(x.sn * y.sn))};
}

Result sn(Call& v, Real k) {
  const auto [x, y, scale] = parts(v, k);
  return scale * Vec2{x.sn * y.dn, x.cn * x.dn * y.sn * y.cn};
}

Result cn(Call& v, Real k) {
  const auto [x, y, scale] = parts(v, k);
  return scale * Vec2{x.cn * y.cn, -(x.sn * x.dn * y.sn * y.dn)};
}

Result dn(Call& v, Real k) {
  const auto [x, y, scale] = parts(v, k);
  return scale * Vec2{x.dn * y.cn * y.dn, -k * x.sn * x.cn * y.sn};
}

}  // namespace

void declare_jacobi(Catalog& catalog) {
  catalog.add("jac_sn", "Jacobi's doubly periodic function sn.", {real("k", 0.5, -1, 1)}, sn);
  catalog.add("jac_cn", "Jacobi's doubly periodic function cn.", {real("k", 0.5, -1, 1)}, cn);
  catalog.add("jac_dn", "Jacobi's doubly periodic function dn.", {real("k", 0.5, -1, 1)}, dn);
}

}  // namespace flambeau::variations
