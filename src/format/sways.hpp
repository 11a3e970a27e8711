#pragma once

// Fractorium's <flame_motion>.

#include <string>
#include <vector>

#include "format/dialect.hpp"

namespace flambeau::format {

std::vector<Sway> read_sways(const Element& flame, const Dialect& dialect);
/// On a line of its own.
std::string write_sway(Sway sway, const Dialect& dialect);

}  // namespace flambeau::format
