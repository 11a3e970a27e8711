#pragma once

#include <string>
#include <vector>

#include "format/dialect.hpp"

namespace flambeau::format {

/// Hex where that is exact, and otherwise the most exact spelling that the dialect has.
std::string write_palette(const std::vector<Color>& colors, const Dialect& dialect);

}  // namespace flambeau::format
