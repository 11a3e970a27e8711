#pragma once

// Parameters whose values mean different things to different programs.

#include <string_view>

#include "format/attributes.hpp"
#include "format/dialect.hpp"

namespace flambeau::format {

/// Our value for what a file of `dialect` says.
double value_from_file(std::string_view variation, std::string_view parameter, double value, const Dialect& dialect);
double value_for_file(std::string_view variation, std::string_view parameter, double value, const Dialect& dialect);

/// Sets a parameter that the file leaves out, if a working that the plug-in saved tells it. For a built-in that has
/// only the parameters that the file gives.
void infer_parameters(const Attributes& attributes, Variation& variation);

}  // namespace flambeau::format
