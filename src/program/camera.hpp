#pragma once

#include "program/program.hpp"
#include "variations/call.hpp"

namespace flambeau::program {

/// Records the column and row of the cell where `point` falls, with (1, 1) at the window's corner.
std::pair<expr::Int, expr::Int> project(const Flame& flame, const View& view, const variations::Point& point);

}  // namespace flambeau::program
