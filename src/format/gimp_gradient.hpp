#pragma once

#include <optional>
#include <string_view>

#include "flambeau/file.hpp"

namespace flambeau::format {

/// The colours of a .ggr file, without their opacity, or nothing if `text` is not one. Throws a Fault if it is damaged.
std::optional<NamedPalette> read_gimp_gradient(std::string_view text);

}  // namespace flambeau::format
