#pragma once

#include <optional>
#include <string>

#include "flambeau/flame.hpp"

namespace flambeau::format {

/// The original of a valid flame, with what has been edited since. Nothing if it has no original, or if the program
/// that wrote that could not draw the flame as it is now.
std::optional<std::string> rewrite_original(const Flame& flame);

/// One <flame> from which nothing is lost, in another program's form if one holds it, and otherwise in our own.
std::string write_losslessly(const Flame& flame);

}  // namespace flambeau::format
