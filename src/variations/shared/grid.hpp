#pragma once

// Rounding to a grid of squares.

#include "variations/shared/plane.hpp"

namespace flambeau::variations {

using expr::floor;
using expr::round;
inline Vec2 floor(Vec2 a) { return {floor(a.x), floor(a.y)}; }
inline Vec2 round(Vec2 a) { return {round(a.x), round(a.y)}; }

/// Half the side of the upright square about the origin that passes through `a`.
inline Real square_radius(Vec2 a) { return max(abs(a.x), abs(a.y)); }

/// The middle of the square that holds `p`, in a grid with a corner at the origin.
inline Vec2 square_middle(Vec2 p, Real side) { return side * (floor(p / side) + Vec2{0.5, 0.5}); }

/// Whether the whole coordinates of `cell` are those of a dark square on a chessboard.
inline Bool is_dark_square(Vec2 cell) { return is_odd(to_int(cell.x) + to_int(cell.y)); }

/// One step along a square spiral, which winds anticlockwise, from the whole point nearest to `p`.
inline Vec2 grid_step(Vec2 p) {
  const Vec2 cell = round(p);
  const Bool below = cell.y <= -abs(cell.x);
  const Bool above = cell.y >= abs(cell.x - 0.5);
  return {select(below, 1, select(above, -1, 0)), select(below || above, 0, select(cell.x > 0, 1, -1))};
}

}  // namespace flambeau::variations
