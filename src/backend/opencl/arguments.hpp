#pragma once

// What the host passes to OpenCL's kernels alone. It is both C++ and OpenCL C.

#include "backend/gpu/arguments.hpp"

#ifdef __cplusplus
namespace flambeau::opencl {
#endif

/// A histogram's layout. Its cells lie in four buffers, since one may be limited to a quarter of the memory.
typedef struct Grid {
  unsigned columns, rows, tile_columns;
  unsigned slab_cells;  ///< In each buffer but the last that is used. No bin lies across two.
} Grid;

/// Density estimation passes over so many sources of a row at once, where none reaches far enough.
FLAMBEAU_CONSTANT int segment_cells = 8;
/// Neighbouring threads spread light onto a patch of cells.
FLAMBEAU_CONSTANT int patch_columns = 8, patch_rows = 4;

#ifdef __cplusplus
}  // namespace flambeau::opencl
#endif
