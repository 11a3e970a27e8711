#pragma once

// Special functions of a real number, each to about seven digits.

#include "variations/call.hpp"

namespace flambeau::variations {

Real error_function(Real a);

/// The logarithm of the gamma function, for a positive `a`.
Real log_gamma(Real a);

/// The Bessel function of the first kind and first order.
Real bessel_j1(Real a);

struct Jacobi {
  Real sn, cn, dn;
};

/// Jacobi's elliptic functions of `u` at the parameter m = 1 - `complement`, which is uniform.
Jacobi jacobi(Real u, Real complement);

}  // namespace flambeau::variations
