#pragma once

#include "program/program.hpp"
#include "variations/call.hpp"

namespace flambeau::program {

/// Records where `point` falls, as x and y in cells, with (1, 1) at the histogram's corner.
variations::Point project(const Flame& flame, const View& view, const variations::Point& point);

}  // namespace flambeau::program
