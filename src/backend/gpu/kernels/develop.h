// The steps of a recipe, over one band. Printed before this file: what `develop_routines` declares.

/// Which thread this is among all the pieces, and whether it is needed.
GPUKIT_DEVICE bool locate(const Piece piece, int* x, int* y) {
  *x = piece.left + thread_column();
  *y = piece.top + thread_row();
  return *x < piece.right && *y < piece.bottom;
}

GPUKIT_DEVICE size_t place(const Grid grid, int x, int y) { return (size_t)grid.columns * y + x; }

GPUKIT_DEVICE Light add_weighted(const Light sum, const Light light, float weight) {
  const Light result = {fma(light.red, weight, sum.red), fma(light.green, weight, sum.green),
                        fma(light.blue, weight, sum.blue), fma(light.hits, weight, sum.hits)};
  return result;
}

#ifdef POOLED_ROWS
/// The mean of the cells within `reach` in a row.
GPUKIT_DEVICE Light pooled_light(const Histogram histogram, const Grid grid, int x, int y, int reach) {
  Light mean = {0};
  for (int near_x = x - reach; near_x <= x + reach; ++near_x) {
    if (!contains(grid, near_x, y)) continue;
    const Cell cell = *cell_at(histogram, cell_index(grid, near_x, y));
    const Light sums = {(float)cell.channels[0], (float)cell.channels[1], (float)cell.channels[2],
                        (float)cell.channels[3]};
    mean = add_weighted(mean, sums, 1.0F / (float)(2 * reach + 1));
  }
  return mean;
}
#endif

KERNEL void scale_cells(const Piece piece, HISTOGRAM_PARAMETERS, const Band band, WORDS_PARAMETERS,
                        IN_GLOBAL Light* sources, IN_GLOBAL float* radii2) {
  int x, row;
  if (!locate(piece, &x, &row)) return;
  const int y = band.first_source + row;
  const Histogram histogram = {HISTOGRAM};
  const Words words = {WORDS(0)};
  const Cell cell = *cell_at(histogram, cell_index(grid, x, y));
  Sample sample = {
      {(float)cell.channels[0], (float)cell.channels[1], (float)cell.channels[2], (float)cell.channels[3]}};
#ifdef POOLED_ROWS
  const int pooled = pool_reach(band.top + y, POOLED_ROWS, DENOISED);
  if (pooled > 0) sample.light = pooled_light(histogram, grid, x, y, pooled);
#else
  const int pooled = 0;
#endif
  const int around = band.supersample / 2;
  for (int near_y = y - around; SPREADS && sample.light.hits > 0 && near_y <= y + around; ++near_y) {
    for (int near_x = x - around; near_x <= x + around; ++near_x) {
      if (contains(grid, near_x, near_y))
        sample.nearby_hits += cell_at(histogram, cell_index(grid, near_x, near_y))->channels[3];
    }
  }
  if (KEEPS_NEAREST) {
    const Light nearest = {(float)depth_of(cell.channels[0]), (float)cargo_of(cell.channels[0]),
                           (float)cargo_of(cell.channels[1]), cell.channels[0] != 0 ? 1.0F : 0.0F};
    sample.light = nearest;
  }
  if (DENOISED && pooled == 0) sample.light = sources[place(grid, x, row)];
  scale(&sample, words);
  sources[place(grid, x, row)] = sample.light;
  if (SPREADS) radii2[place(grid, x, row)] = sample.light.hits != 0 ? sample.radius2 : 0;
}

#if MAPS
KERNEL void map_cells(const Piece piece, const Grid grid, const Band band, int which, int margin, WORDS_PARAMETERS,
                      IN_GLOBAL Light* light, IN_GLOBAL float* sheets) {
  int x, row;
  if (!locate(piece, &x, &row)) return;
  const Words words = {WORDS(0)};
  Sample sample = {{0}};
  place_sample(&sample, grid, band, sheets, x, margin + row);
  sample.light = light[place(grid, x, margin + row)];
  apply_map(&sample, which, words);
  if (FILTERS) light[place(grid, x, margin + row)] = sample.light;
}
#endif

KERNEL void filter_down(const Piece piece, const Grid grid, const Band band, IN_GLOBAL const float* taps,
                        IN_GLOBAL const Light* light, IN_GLOBAL Light* filtered) {
  int x, y;
  if (!locate(piece, &x, &y)) return;
  Light sum = {0};
  for (int t = 0; t < band.tap_count; ++t)
    sum = add_weighted(sum, light[place(grid, x, band.map_margin + y * band.supersample + t)], taps[t]);
  filtered[place(grid, x, y)] = sum;
}

KERNEL void finish_pixels(const Piece piece, const Grid grid, const Band band, WORDS_PARAMETERS,
                          IN_GLOBAL const float* taps, IN_GLOBAL const Light* filtered, IN_GLOBAL float* sheets,
                          IN_GLOBAL Level* pixels) {
  int x, y;
  if (!locate(piece, &x, &y)) return;
  const Words words = {WORDS(0)};
  const int first = band.first_tap + x * band.supersample, overhang = (band.tap_count - band.supersample) / 2;
  Sample sample = {{0}};
  place_sample(&sample, grid, band, sheets, first + overhang, band.map_margin + y * band.supersample + overhang);
  for (int t = 0; FILTERS && t < band.tap_count; ++t)
    sample.light = add_weighted(sample.light, filtered[place(grid, first + t, y)], taps[t]);
  finish(&sample, words);
  IN_GLOBAL Level* const pixel = pixels + CHANNELS * ((size_t)band.width * y + x);
  pixel[0] = (Level)sample.light.red;
  pixel[1] = (Level)sample.light.green;
  pixel[2] = (Level)sample.light.blue;
  if (CHANNELS == 4) pixel[3] = (Level)sample.light.hits;
}
