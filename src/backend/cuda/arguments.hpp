#pragma once

// What the host passes to the kernels. Both compile this file.

#include "backend/gpu/arguments.hpp"
#include "backend/histogram.hpp"

namespace flambeau::cuda {

using backend::Cell;
using backend::Layout;
using namespace gpu;

/// The first words of a program, passed by value because a kernel's parameters cost nothing to read.
struct alignas(8) FastWords {
  unsigned char bytes[fast_word_bytes];
};

/// The memory of a `gpu::SampleLog`.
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

struct WalkMemory {
  Canvas canvas;
  Log log;
  const void* words;
  void* saved_walkers;
  backend::Tally* tally;
};

struct WalkArguments : WalkMemory, Stretch {};

struct CrowdArguments {
  Canvas canvas;
  const Troop* troops;
  const Order* orders;
  const unsigned* entries;
  const void* words;
  backend::Tally* tallies;
};

inline constexpr unsigned add_threads = 1024;
/// Words between the channels' planes in shared memory, so that a cell's four lie in different banks.
inline constexpr unsigned plane_gap = 8;

struct BandMemory {
  const Cell* cells;
  Layout layout;
  const void* words;
  const float* taps;
  Light* sources;  ///< Scaled cells, from `first_source`.
  float* radii2;
  Light* light;  ///< From `first_row`. Without density estimation it is `sources`.
  Light* columns;
  unsigned char* pixels;
};

struct BandArguments : BandMemory, Band {};

/// A warp spreads light onto a patch of cells.
inline constexpr int patch_columns = 8, patch_rows = 4;

}  // namespace flambeau::cuda
