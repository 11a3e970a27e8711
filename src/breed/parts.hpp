#pragma once

// Pieces that families and mutations build with.

#include "breed/pool.hpp"

namespace flambeau::breed {

/// A map that keeps shapes.
struct Pose {
  double scale = 1;
  double turns = 0;
  double x = 0, y = 0;
};

/// `inner`, and then `outer`.
Affine composed(const Affine& outer, const Affine& inner);
Affine posed(const Pose& pose);
/// Scales and turns the axes of `affine` by `pose`, and shifts its origin.
void move(Affine& affine, const Pose& pose);
/// Any turn, a scale between the two given, and a shift of up to `reach` on each axis.
Affine any_affine(double smallest, double largest, double reach, Dice& dice);

/// Forgets the point and draws a solid figure of about this radius, which the other xforms then repeat.
Xform figure(double weight, double radius, Dice& dice);
/// One or two variations of the pool, on any affine.
Xform any_xform(const Pool& pool, Dice& dice);
/// A final xform that bends the whole picture and keeps its colours.
Xform lens(const Pool& pool, Dice& dice);

double total_weight(const Layer& layer);

/// How many xforms `add_symmetry` adds.
int symmetry_xforms(int kind);
/// A kind that adds from 1 to `room` xforms.
int any_symmetry(int room, Dice& dice);
/// Adds it with weights that make every copy about as bright as the original.
void add_even_symmetry(Layer& layer, int kind);

}  // namespace flambeau::breed
