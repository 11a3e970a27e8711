#pragma once

// Cells, and the records of samples. It is both C++ and OpenCL C, whose kernels/dialect.cl gives the macros and types.

#ifdef __cplusplus
#include <gpukit/config.hpp>

#define FLAMBEAU_CONSTANT inline constexpr
#define FLAMBEAU_FUNCTION GPUKIT_HOST_DEVICE constexpr

namespace flambeau::film {

using Int64 = long long;
using Uint64 = unsigned long long;
#endif

/// One value of each of a film's planes. They are integers, so the order in which samples arrive cannot change them.
typedef struct alignas(32) Cell {
  Uint64 channels[4];  ///< Where they are sums: red, green, blue and hits.
} Cell;

FLAMBEAU_CONSTANT int tile_bits = 6;

/// A bin is a run of cells small enough for fast memory: two tiles. A sample on its way to one is a 32-bit record,
/// its cell within the bin above its shade.
FLAMBEAU_CONSTANT int bin_bits = 13, shade_bits = 19;

FLAMBEAU_FUNCTION unsigned make_record(unsigned cell, unsigned shade) { return cell << shade_bits | shade; }
FLAMBEAU_FUNCTION unsigned cell_of(unsigned record) { return record >> shade_bits; }
FLAMBEAU_FUNCTION unsigned shade_of(unsigned record) { return record & ((1U << shade_bits) - 1); }
FLAMBEAU_FUNCTION unsigned light_of(unsigned record) { return shade_of(record) >> 8; }
FLAMBEAU_FUNCTION unsigned weight_of(unsigned record) { return record & 255; }

/// A wide record has a second word, its detail. As a colour, that holds the top bits of three channels of a light.
FLAMBEAU_CONSTANT int color_bits = 10;

FLAMBEAU_FUNCTION unsigned color_of(unsigned detail, int channel) {
  return (detail >> (color_bits * channel) & ((1U << color_bits) - 1)) << (16 - color_bits);
}
/// What the first two planes hold of a sample, where they keep a maximum. It is never 0.
FLAMBEAU_FUNCTION Uint64 rank_of(int depth, unsigned cargo) {
  return (Uint64)((unsigned)depth ^ 0x80000000U) << 32 | cargo;
}
FLAMBEAU_FUNCTION int depth_of(Uint64 rank) { return (int)((unsigned)(rank >> 32) ^ 0x80000000U); }
/// The bits of it that a float can hold.
FLAMBEAU_FUNCTION unsigned cargo_of(Uint64 rank) { return (unsigned)rank & 0xFFFFFF; }

/// Counts of plotted steps, the ones after the fuse.
typedef struct Tally {
  Uint64 plotted;   ///< Fell in the histogram with some weight.
  Uint64 restarts;  ///< Went bad.
} Tally;

/// The 64 bits that start an orbit's random stream; never 0. SplitMix64's mixer, by Steele, Lea and Flood.
FLAMBEAU_FUNCTION Uint64 stream_start(Uint64 seed, Uint64 orbit) {
  Uint64 z = seed + (orbit + 1) * 0x9E3779B97F4A7C15U;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
  z ^= z >> 31;
  return z == 0 ? 1 : z;
}

#ifdef __cplusplus
FLAMBEAU_FUNCTION Tally& operator+=(Tally& sum, Tally more) {
  return sum = {sum.plotted + more.plotted, sum.restarts + more.restarts};
}

}  // namespace flambeau::film

namespace flambeau::backend {
using namespace film;
}
#endif
