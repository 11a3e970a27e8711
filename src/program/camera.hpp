#pragma once

#include "program/program.hpp"
#include "variations/call.hpp"

namespace flambeau::program {

/// The cell at the middle of a side of the picture, counting from its corner.
inline int middle_cell(const Flame& flame, int pixels) { return pixels * flame.supersample / 2; }

/// Records the column and row of the cell where `point` falls, counting from the middle cell. NaN falls far outside.
std::pair<expr::Int, expr::Int> project(const Flame& flame, const View& view, const variations::Point& point);

}  // namespace flambeau::program
