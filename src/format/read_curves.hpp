#pragma once

#include <array>

#include "format/attributes.hpp"
#include "format/dialect.hpp"

namespace flambeau::format {

/// The colour curves among a flame's attributes. One that changes nothing has no points.
std::array<Curve, 4> read_curves(Attributes& attributes, const Dialect& dialect);

}  // namespace flambeau::format
