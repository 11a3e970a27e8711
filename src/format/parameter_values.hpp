#pragma once

// Parameters whose values mean different things to different programs.

#include <string_view>

#include "format/dialect.hpp"

namespace flambeau::format {

/// Our value for what a file of `dialect` says.
double value_from_file(std::string_view variation, std::string_view parameter, double value, const Dialect& dialect);
double value_for_file(std::string_view variation, std::string_view parameter, double value, const Dialect& dialect);

}  // namespace flambeau::format
