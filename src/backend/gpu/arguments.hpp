#pragma once

// What the host passes to the kernels of either back end. It is both C++ and OpenCL C, so it holds no pointers.

#include "backend/samples.hpp"

#ifdef __cplusplus
namespace flambeau::gpu {

using backend::Int64;
using backend::Uint64;
#endif

/// So much of a program's words goes where constants are cheapest to read.
FLAMBEAU_CONSTANT unsigned fast_word_bytes = 3584;

typedef struct alignas(8) PackedLight {
  unsigned red_green, blue_hits;
} PackedLight;

/// One launch moves a wave of orbits by `rounds` batches for each block.
typedef struct Stretch {
  Uint64 seed, first_orbit;
  Int64 first_step;  ///< Negative during the fuse.
  Int64 length;
  unsigned orbits, rounds, first_batch;
  unsigned char starts;
} Stretch;

/// One block of the adding kernel takes one of the equal parts of a bin's batches.
typedef struct BinPart {
  unsigned bin;
  unsigned short part, parts;
} BinPart;

typedef struct alignas(16) Light {
  float red, green, blue, hits;
} Light;

/// A band of a picture and the rows of cells that it needs. Sources are the cells whose light can reach those.
typedef struct Band {
  int first_source, source_rows, first_row, rows, pixel_rows;
  int width, supersample, reach, tap_count, first_tap;
  float falloff;
} Band;

#ifdef __cplusplus
}  // namespace flambeau::gpu
#endif
