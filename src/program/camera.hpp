#pragma once

#include <optional>

#include "program/program.hpp"
#include "variations/shared/plane.hpp"

namespace flambeau::program {

/// The cell at the middle of a side of the picture, counting from its corner.
inline int middle_cell(const Flame& flame, int pixels) { return pixels * flame.supersample / 2; }

struct Projection {
  expr::Int column, row;    ///< Of a cell, counting from the middle one. NaN falls far outside.
  variations::Vec2 within;  ///< From the cell's corner.
  expr::Real depth;         ///< In the flame's units. It grows towards the camera.
  expr::Bool unseen{};
  std::optional<expr::Real> weight{};  ///< From 0 to 1, if samples do not count alike everywhere.
};

/// Records where `point` falls.
Projection project(const Flame& flame, const View& view, const variations::Point& point);

/// Records a value of `slot::shade` with its weight multiplied by the projection's.
expr::Int with_weight(expr::Int shade, const Projection& at);

/// What depth blur multiplies its size by, for a point as the lens sees it.
expr::Real defocus(const Flame& flame, const variations::Point& seen);

}  // namespace flambeau::program
