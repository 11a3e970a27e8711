// Finding cells and adding to them.

typedef struct Histogram {
  IN_GLOBAL Cell *first, *second, *third, *fourth;
  Grid grid;
} Histogram;

/// HISTOGRAM initialises one from these.
#define HISTOGRAM_PARAMETERS \
  IN_GLOBAL Cell *slab0, IN_GLOBAL Cell *slab1, IN_GLOBAL Cell *slab2, IN_GLOBAL Cell *slab3, const Grid grid
#define HISTOGRAM slab0, slab1, slab2, slab3, grid
#define CANVAS_PARAMETERS HISTOGRAM_PARAMETERS, IN_GLOBAL const PackedLight *RESTRICT lights, unsigned light_count

/// Also false for negative coordinates.
GPUKIT_DEVICE bool contains(const Grid grid, unsigned x, unsigned y) { return x < grid.columns && y < grid.rows; }

/// As `backend::Layout` has it.
GPUKIT_DEVICE unsigned cell_index(const Grid grid, unsigned x, unsigned y) {
  // Multiplying and adding is one instruction, and of a kind that is less in demand than those on bits.
  const unsigned side = 1U << tile_bits, tile = (y >> tile_bits) * grid.tile_columns + (x >> tile_bits);
  return (tile * side + y % side) * side + x % side;
}

GPUKIT_DEVICE IN_GLOBAL Cell* cell_at(const Histogram histogram, unsigned index) {
  const unsigned slab = histogram.grid.slab_cells;
  if (SLABS == 1 || index < slab) return histogram.first + index;
  if (index < 2 * slab) return histogram.second + (index - slab);
  return index < 3 * slab ? histogram.third + (index - 2 * slab) : histogram.fourth + (index - 3 * slab);
}

GPUKIT_DEVICE unsigned channel_of(const PackedLight light, int channel) {
  const unsigned two = channel < 2 ? light.red_green : light.blue_hits;
  return channel % 2 == 0 ? two & 0xFFFF : two >> 16;
}

/// With the colour that is the second word of a wide record.
GPUKIT_DEVICE PackedLight painted(const PackedLight light, unsigned detail) {
  const PackedLight own = {color_of(detail, 0) | color_of(detail, 1) << 16,
                           color_of(detail, 2) | (light.blue_hits & 0xFFFF0000U)};
  return own;
}

/// Most samples lose, and then they only read.
GPUKIT_DEVICE void keep_if_nearest(IN_GLOBAL Cell* cell, int depth, unsigned first_cargo, unsigned second_cargo) {
#if KEEPS_NEAREST
  if (depth < depth_of(cell->channels[0])) return;
  raise_to(&cell->channels[0], rank_of(depth, first_cargo));
  raise_to(&cell->channels[1], rank_of(depth, second_cargo));
#endif
}

GPUKIT_DEVICE void plot_directly(IN_GLOBAL Cell* cell, const PackedLight light, Uint64 weight, unsigned detail,
                                 bool paints) {
  const PackedLight full = paints ? painted(light, detail) : light;
#pragma unroll
  for (int c = 0; c < 4; ++c) add_to_total(&cell->channels[c], channel_of(full, c) * weight >> 8);
}
