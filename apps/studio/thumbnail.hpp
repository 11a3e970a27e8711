#pragma once

#include <string>

#include "flambeau/flame.hpp"

namespace flambeau::studio {

/// A JPEG of the flame's size. It is drawn on one core, so that it neither waits for the preview nor compiles anything.
std::string thumbnail(Flame flame);

}  // namespace flambeau::studio
