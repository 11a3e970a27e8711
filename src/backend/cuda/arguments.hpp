#pragma once

// What the host passes to the kernels. Both compile this file.

#include "backend/histogram.hpp"

namespace flambeau::cuda {

using backend::Cell;
using backend::Layout;

/// The first words of a program, passed by value because a kernel's parameters cost nothing to read.
struct alignas(8) FastWords {
  static constexpr unsigned size = 3584;
  unsigned char bytes[size];
};

struct alignas(8) PackedLight {
  unsigned red_green, blue_hits;
};

/// Samples on their way to the histogram, in batches. A batch holds what one block plotted in a few steps, in order of
/// bin, and has a row of `bins + 1` positions: bin b's records run from position b to position b + 1.
struct Log {
  unsigned* records;
  unsigned short* positions;
  unsigned batch_size, bins;
};

struct Canvas {
  Cell* cells;
  Layout layout;
  const PackedLight* lights;
  unsigned light_count;
};

/// One launch moves a wave of orbits by `rounds` batches for each block.
struct WalkArguments {
  Canvas canvas;
  Log log;
  const void* words;
  void* saved_walkers;
  backend::Tally* tally;
  unsigned long long seed, first_orbit;
  long long first_step;  ///< Negative during the fuse.
  long long length;
  unsigned orbits, rounds, first_batch;
  bool starts;
};

/// One block of the adding kernel takes one of the equal parts of a bin's batches.
struct BinPart {
  unsigned bin;
  unsigned short part, parts;
};

inline constexpr unsigned add_threads = 1024;
/// Words between the channels' planes in shared memory, so that a cell's four lie in different banks.
inline constexpr unsigned plane_gap = 8;

struct alignas(16) Light {
  float red, green, blue, hits;
};

/// A band of a picture and the rows of cells that it needs.
struct BandArguments {
  const Cell* cells;
  Layout layout;
  const void* words;
  const float* taps;
  Light* sources;  ///< Scaled cells, from `first_source`.
  float* radii2;
  Light* light;  ///< From `first_row`. Without density estimation it is `sources`.
  Light* columns;
  unsigned char* pixels;
  int first_source, source_rows, first_row, rows, pixel_rows;
  int width, supersample, reach, tap_count, first_tap;
  float falloff;
};

/// A warp spreads light onto a patch of cells.
inline constexpr int patch_columns = 8, patch_rows = 4;

}  // namespace flambeau::cuda
