#pragma once

#include "program/program.hpp"
#include "variations/call.hpp"

namespace flambeau::program {

/// More than any margin, so that rounding towards zero rounds down wherever it matters.
inline constexpr int inset = 4096;

/// Records the column and row of the cell where `point` falls, with (inset, inset) at the picture's corner.
std::pair<expr::Int, expr::Int> project(const Flame& flame, const View& view, const variations::Point& point);

}  // namespace flambeau::program
