#pragma once

// What the host passes to the kernels. Both compile this file.

#include "backend/gpu/arguments.hpp"
#include "film/histogram.hpp"

namespace flambeau::cuda {

using backend::Cell;
using backend::Layout;
using namespace gpu;

/// The first words of a program, passed by value because a kernel's parameters cost nothing to read.
struct alignas(8) FastWords {
  unsigned char bytes[fast_word_bytes];
};

/// With very many bins, a batch would have only a record or two for each. Records are then first gathered by district,
/// in pages of a batch's size, and each page is sorted into a batch of its district's bins.
inline constexpr int district_bits = 7;
inline constexpr unsigned district_bins = 1U << district_bits, most_bins = 0xFFFF;
inline constexpr unsigned most_districts = most_bins / district_bins + 1;

struct PageOwner {
  unsigned district, ordinal;
};

struct Districts {
  unsigned count, most_pages;
  unsigned char* bins;  ///< Within its district, for each record of a page that is not yet sorted.
  PageOwner* owners;
  unsigned* pages;   ///< `most_pages` for each district: 1 more than the page, or 0 until it is opened.
  unsigned* filled;  ///< Records in each district.
  unsigned* used_pages;
  unsigned* hits;  ///< Records in each bin, once the pages are sorted.
};

/// What to add to a record's position in its batch to get its place in the log. A run may reach into a second page.
struct alignas(16) Route {
  unsigned split, before, after;
};

/// The memory of a `gpu::SampleLog`.
struct Log {
  unsigned* records;
  unsigned short* positions;
  unsigned batch_size, bins;
  Districts districts;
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
  void* waiting;
  March march;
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

struct BandArguments : BandMemory, Band {
  int left, top, bottom;  ///< The first column and row of threads that this launch is for, and where its rows end.
};

/// A warp spreads light onto a patch of cells.
inline constexpr int patch_columns = 8, patch_rows = 4;

}  // namespace flambeau::cuda
