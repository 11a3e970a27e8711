#pragma once

// Near a sphere's poles, cells are so narrow that most have no sample, and the logarithm would darken them. So they
// share their sums along the row first. It is both C++ and OpenCL C.

#include "film/samples.hpp"

#ifdef __cplusplus
namespace flambeau::film {
#endif

FLAMBEAU_CONSTANT int widest_pool = 16;

/// How many cells on either side a cell is averaged with, so that together they are about as wide as high. `row` is one
/// of the picture's `rows`, or in its margin. Where it is 0 a denoiser's sums are taken, and that does better with a
/// few.
FLAMBEAU_FUNCTION int pool_reach(int row, int rows, bool is_denoised) {
  const int from_top = 2 * row + 1, from_bottom = 2 * rows - from_top;
  const int half_cells = from_top < from_bottom ? from_top : from_bottom;
  // The stretch is about 1 over the angle from the pole, and 7 / 11 is 2 / pi.
  const int reach = (rows * 7 / 11 / (half_cells < 0 ? -half_cells : half_cells) - 1) / 2;
  if (is_denoised && reach < 2) return 0;
  return reach < widest_pool ? reach : widest_pool;
}

#ifdef __cplusplus
}  // namespace flambeau::film
#endif
