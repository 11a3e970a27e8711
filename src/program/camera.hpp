#pragma once

#include "program/program.hpp"
#include "variations/call.hpp"

namespace flambeau::program {

/// The cell at the middle of a side of the picture, counting from its corner.
inline int middle_cell(const Flame& flame, int pixels) { return pixels * flame.supersample / 2; }

struct Projection {
  expr::Int column, row;  ///< Of a cell, counting from the middle one. NaN falls far outside.
  expr::Real depth;       ///< It grows towards the camera.
};

/// Records where `point` falls.
Projection project(const Flame& flame, const View& view, const variations::Point& point);

}  // namespace flambeau::program
