#pragma once

#include "format/reading.hpp"

namespace flambeau::format {

/// Fills `flame` from a <flame>, name and size first, so that they are known even if a Fault follows.
void read_flame(const Element& element, Flame& flame, Reading& reading);

}  // namespace flambeau::format
