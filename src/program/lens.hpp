#pragma once

// The camera's maps from a flame's space to the cells of one view, and back.

#include "flame/views.hpp"
#include "variations/shared/plane.hpp"

namespace flambeau::program {

/// A `lean` says which eye looks: from -1 for the outermost left one to 1, and a literal 0 without stereo.
class Lens {
 public:
  Lens(const Flame& flame, double cells_per_unit, bool y_up);

  /// The point as the camera sees it before perspective, with z growing towards the camera.
  variations::Point seen(variations::Point point, expr::Real lean) const;
  variations::Point unseen(variations::Point seen, expr::Real lean) const;
  /// What perspective divides by at a depth.
  expr::Real distance(expr::Real depth) const;
  bool has_perspective() const { return flame_.camera.perspective != 0 || flame_.camera.shift_z != 0; }

  /// From a panorama's eye to a point that is `seen`: to the right, down, and towards the point looked at.
  variations::Point from_eye(variations::Point seen) const;

  /// From the corner of the view's middle cell.
  variations::Vec2 middle() const;
  variations::Vec2 to_cells(variations::Vec2 flat) const;
  variations::Vec2 from_cells(variations::Vec2 cells) const;
  /// A view's cells for each unit of depth.
  double cells_per_depth() const { return across_; }

  /// That of the view which is so many from the left, and so many from the top.
  expr::Real lean(expr::Real column, expr::Real row) const;

 private:
  void turn_eye(variations::Point& point, expr::Real lean) const;
  double middle(int pixels, double direction) const;

  const Flame& flame_;
  Views views_;
  double across_, down_;                   ///< Cells for each unit.
  double first_turn_ = 0, last_turn_ = 0;  ///< Of the picture: in space, and about its centre.
  double center_x_, center_y_, height_;
};

}  // namespace flambeau::program
