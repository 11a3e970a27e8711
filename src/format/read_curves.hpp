#pragma once

#include <array>

#include "format/attributes.hpp"
#include "format/dialect.hpp"

namespace flambeau::format {

/// Clamps and sorts the points, drops those that repeat an x, and drops all if they change nothing.
Curve spline_through(std::vector<Curve::Point> points);

/// The colour curves among a flame's attributes. One that changes nothing has no points.
std::array<Curve, 4> read_curves(Attributes& attributes, const Dialect& dialect);

}  // namespace flambeau::format
