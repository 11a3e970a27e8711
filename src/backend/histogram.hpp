#pragma once

// How samples are stored, on every back end. Kernels compile this file too.

#include <gpukit/tiled.hpp>

namespace flambeau::backend {

/// Sums are integers, so the order in which samples arrive cannot change them.
struct alignas(32) Cell {
  unsigned long long channels[4];  ///< Red, green, blue and hits.
};

inline constexpr int tile_bits = 6;
using Layout = gpukit::TiledLayout<tile_bits>;

/// A bin is a run of cells small enough for fast memory: two tiles. A sample on its way to one is a 32-bit record,
/// its cell within the bin above its shade.
inline constexpr int bin_bits = 13, shade_bits = 19;
inline constexpr unsigned bin_cells = 1U << bin_bits;

GPUKIT_HOST_DEVICE constexpr unsigned bin_count(Layout layout) {
  return static_cast<unsigned>((layout.size() + bin_cells - 1) >> bin_bits);
}
GPUKIT_HOST_DEVICE constexpr unsigned make_record(unsigned cell, unsigned shade) { return cell << shade_bits | shade; }
GPUKIT_HOST_DEVICE constexpr unsigned cell_of(unsigned record) { return record >> shade_bits; }
GPUKIT_HOST_DEVICE constexpr unsigned light_of(unsigned record) { return (record & ((1U << shade_bits) - 1)) >> 8; }
GPUKIT_HOST_DEVICE constexpr unsigned weight_of(unsigned record) { return record & 255; }

/// Counts of plotted steps, the ones after the fuse.
struct Tally {
  unsigned long long plotted;   ///< Fell in the histogram with some weight.
  unsigned long long restarts;  ///< Went bad.
};

/// The 64 bits that start an orbit's random stream; never 0. SplitMix64's mixer, by Steele, Lea and Flood.
GPUKIT_HOST_DEVICE constexpr unsigned long long stream_start(unsigned long long seed, unsigned long long orbit) {
  unsigned long long z = seed + (orbit + 1) * 0x9E3779B97F4A7C15ULL;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
  z ^= z >> 31;
  return z == 0 ? 1 : z;
}

}  // namespace flambeau::backend
