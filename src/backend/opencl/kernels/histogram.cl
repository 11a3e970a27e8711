// Finding cells and adding to them.

typedef struct Histogram {
  __global Cell *first, *second, *third, *fourth;
  Grid grid;
} Histogram;

/// A kernel cannot take pointers within a structure. HISTOGRAM_ARGUMENTS initialises one from these.
#define HISTOGRAM_PARAMETERS \
  __global Cell *slab0, __global Cell *slab1, __global Cell *slab2, __global Cell *slab3, const Grid grid
#define HISTOGRAM_ARGUMENTS slab0, slab1, slab2, slab3, grid

/// Also false for negative coordinates.
GPUKIT_DEVICE bool contains(const Grid grid, uint x, uint y) { return x < grid.columns && y < grid.rows; }

/// As `backend::Layout` has it.
GPUKIT_DEVICE uint cell_index(const Grid grid, uint x, uint y) {
  const uint mask = (1U << tile_bits) - 1, tile = (y >> tile_bits) * grid.tile_columns + (x >> tile_bits);
  return (tile << tile_bits | (y & mask)) << tile_bits | (x & mask);
}

GPUKIT_DEVICE __global Cell* cell_at(const Histogram histogram, uint index) {
  const uint slab = histogram.grid.slab_cells;
  if (index < slab) return histogram.first + index;
  if (index < 2 * slab) return histogram.second + (index - slab);
  return index < 3 * slab ? histogram.third + (index - 2 * slab) : histogram.fourth + (index - 3 * slab);
}

/// Adds 2^32.
GPUKIT_DEVICE void carry_into(__global Uint64* total) { atomic_inc((__global uint*)total + 1); }

/// Needs no 64-bit atomics: whoever makes the lower half wrap carries into the upper.
GPUKIT_DEVICE void add_to_total(__global Uint64* total, uint amount) {
  if (amount != 0 && atomic_add((__global uint*)total, amount) > ~amount) carry_into(total);
}

/// What a sample adds to each channel.
GPUKIT_DEVICE uint4 amounts_of(const PackedLight light, uint record) {
  return (uint4)(light.red_green & 0xFFFF, light.red_green >> 16, light.blue_hits & 0xFFFF, light.blue_hits >> 16) *
             weight_of(record) >>
         8;
}

GPUKIT_DEVICE void add_directly(__global Cell* cell, uint4 amounts) {
  add_to_total(&cell->channels[0], amounts.x);
  add_to_total(&cell->channels[1], amounts.y);
  add_to_total(&cell->channels[2], amounts.z);
  add_to_total(&cell->channels[3], amounts.w);
}
