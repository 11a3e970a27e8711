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
  const unsigned mask = (1U << tile_bits) - 1, tile = (y >> tile_bits) * grid.tile_columns + (x >> tile_bits);
  return tile << 2 * tile_bits | (y & mask) << tile_bits | (x & mask);
}

GPUKIT_DEVICE IN_GLOBAL Cell* cell_at(const Histogram histogram, unsigned index) {
  const unsigned slab = histogram.grid.slab_cells;
  if (SLABS == 1 || index < slab) return histogram.first + index;
  if (index < 2 * slab) return histogram.second + (index - slab);
  return index < 3 * slab ? histogram.third + (index - 2 * slab) : histogram.fourth + (index - 3 * slab);
}

/// What a sample adds to each plane that is a sum.
typedef struct Amounts {
  unsigned channels[4];
} Amounts;

/// `detail` is the second word of a wide record, which is a colour if it `paints`.
GPUKIT_DEVICE Amounts amounts_of(const PackedLight light, unsigned record, unsigned detail, bool paints) {
  Amounts amounts = {
      {light.red_green & 0xFFFF, light.red_green >> 16, light.blue_hits & 0xFFFF, light.blue_hits >> 16}};
#pragma unroll
  for (int c = 0; c < 4; ++c) {
    const unsigned full = paints && c < 3 ? color_of(detail, c) : amounts.channels[c];
    amounts.channels[c] = c == MAXIMUM_PLANE ? 0 : full * weight_of(record) >> 8;
  }
  return amounts;
}

/// Most samples lose, and then they only read. So even those that are binned go straight to the histogram.
GPUKIT_DEVICE void keep_if_greatest(IN_GLOBAL Cell* cell, unsigned record, unsigned detail) {
#if MAXIMUM_PLANE >= 0
  const Uint64 rank = rank_of(record, detail);
  if (rank > cell->channels[MAXIMUM_PLANE]) raise_to(&cell->channels[MAXIMUM_PLANE], rank);
#endif
}

GPUKIT_DEVICE void plot_directly(IN_GLOBAL Cell* cell, IN_GLOBAL const PackedLight* lights, unsigned shade,
                                 unsigned detail, bool paints) {
  const Amounts amounts = amounts_of(lights[light_of(shade)], shade, detail, paints);
#pragma unroll
  for (int c = 0; c < 4; ++c) add_to_total(&cell->channels[c], amounts.channels[c]);
  keep_if_greatest(cell, shade, detail);
}
