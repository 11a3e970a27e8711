#pragma once

#include <cmath>

#include "flambeau/flame.hpp"

namespace flambeau {

/// The opacity that dims as much under the rule `to`.
inline double convert_opacity(double opacity, OpacityRule from, OpacityRule to) {
  const auto exponent = [](OpacityRule rule) { return rule == OpacityRule::logarithmic ? std::log2(10.0) : 1; };
  return std::pow(opacity, exponent(from) / exponent(to));
}

}  // namespace flambeau
