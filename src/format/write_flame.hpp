#pragma once

#include <string>

#include "format/dialect.hpp"

namespace flambeau::format {

/// One <flame>. `flame` must be valid and already adapted to `dialect`.
std::string write_flame(const Flame& flame, const Dialect& dialect);

}  // namespace flambeau::format
