#pragma once

#include <set>
#include <string>

#include "format/dialect.hpp"

namespace flambeau::format {

/// The flame, in the terms of `dialect`, whose picture is nearest to that of `flame`. What that leaves out is named
/// in `lost`.
Flame adapt(Flame flame, const Dialect& dialect, std::set<std::string>& lost);

}  // namespace flambeau::format
