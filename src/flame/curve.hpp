#pragma once

#include "flambeau/flame.hpp"

namespace flambeau {

/// The height at `x`, from 0 to 1, of a curve that has points.
double height_at(const Curve& curve, double x);

}  // namespace flambeau
