// The steps of a recipe, over one band. Printed before this file: CLIPS, and what `gpu::develop_routines` declares.
// A launch has exactly the rows that it needs, and may have more columns.

GPUKIT_DEVICE size_t place(const Grid grid, int x, int y) { return (size_t)grid.columns * y + x; }

GPUKIT_DEVICE Light add_weighted(const Light sum, const Light light, float weight) {
  const Light result = {fma(light.red, weight, sum.red), fma(light.green, weight, sum.green),
                        fma(light.blue, weight, sum.blue), fma(light.hits, weight, sum.hits)};
  return result;
}

__kernel void scale_cells(HISTOGRAM_PARAMETERS, const Band band, __constant Word* fast_words,
                          __global const Word* all_words, __global Light* sources, __global float* radii2) {
  const int x = get_global_id(0), row = get_global_id(1), y = band.first_source + row;
  if (x >= grid.columns) return;
  const Histogram histogram = {HISTOGRAM_ARGUMENTS};
  const Words words = {fast_words, 0, all_words};
  __global const Uint64* const sums = cell_at(histogram, cell_index(grid, x, y))->channels;
  Sample sample = {{(float)sums[0], (float)sums[1], (float)sums[2], (float)sums[3]}};
  const int around = band.supersample / 2;
  for (int near_y = y - around; SPREADS && sample.light.hits > 0 && near_y <= y + around; ++near_y) {
    for (int near_x = x - around; near_x <= x + around; ++near_x) {
      if (contains(grid, near_x, near_y))
        sample.nearby_hits += cell_at(histogram, cell_index(grid, near_x, near_y))->channels[3];
    }
  }
  scale(&sample, words);
  sources[place(grid, x, row)] = sample.light;
  if (SPREADS) radii2[place(grid, x, row)] = sample.light.hits != 0 ? sample.radius2 : 0;
}

#if SPREADS
GPUKIT_DEVICE int segments_across(const Grid grid) { return (grid.columns + segment_cells - 1) / segment_cells; }

__kernel void measure_segments(const Grid grid, __global const float* radii2, __global float* widest) {
  const int segment = get_global_id(0), row = get_global_id(1), left = segment * segment_cells;
  if (left >= grid.columns) return;
  float most = 0;
  for (int x = left; x < min(left + segment_cells, (int)grid.columns); ++x)
    most = fmax(most, radii2[place(grid, x, row)]);
  widest[(size_t)segments_across(grid) * row + segment] = most;
}

/// Each cell gathers from its sources in a fixed order, so the sum does not depend on how threads are scheduled.
__kernel void spread_light(const Grid grid, const Band band, __global const Light* restrict sources,
                           __global const float* restrict radii2, __global const float* restrict widest,
                           __global Light* restrict light) {
  const int patch = (int)get_global_id(0) / (patch_columns * patch_rows);
  const int within = (int)get_global_id(0) % (patch_columns * patch_rows);
  const int x = patch * patch_columns + within % patch_columns;
  const int row = (int)get_global_id(1) * patch_rows + within / patch_columns;
  if (x >= grid.columns || row >= band.rows) return;
  const int first_segment = max(x - band.reach, 0) / segment_cells;
  const int last_segment = min(x + band.reach, (int)grid.columns - 1) / segment_cells;
  Light sum = {0};
  for (int dy = -band.reach; dy <= band.reach; ++dy) {
    const int source_row = row + band.reach + dy;
    for (int segment = first_segment; segment <= last_segment; ++segment) {
      const int left = segment * segment_cells, end = min(left + segment_cells, (int)grid.columns);
      const int gap = max(max(left - x, x - (end - 1)), 0);
      if (!(gap * gap + dy * dy < widest[(size_t)segments_across(grid) * source_row + segment])) continue;
      for (int source = left; source < end; ++source) {
        const float radius2 = radii2[place(grid, source, source_row)];
        const float distance2 = (x - source) * (x - source) + dy * dy;
        if (distance2 < radius2) {
          sum = add_weighted(sum, sources[place(grid, source, source_row)],
                             op_exp(op_divide(-band.falloff * distance2, radius2)));
        }
      }
    }
  }
  light[place(grid, x, row)] = sum;
}
#endif

#if CLIPS
__kernel void clip_cells(const Grid grid, __constant Word* fast_words, __global const Word* all_words,
                         __global Light* light) {
  const int x = get_global_id(0), row = get_global_id(1);
  if (x >= grid.columns) return;
  const Words words = {fast_words, 0, all_words};
  Sample sample = {{0}};
  sample.light = light[place(grid, x, row)];
  clip(&sample, words);
  light[place(grid, x, row)] = sample.light;
}
#endif

__kernel void filter_down(const Grid grid, const Band band, __global const float* taps, __global const Light* light,
                          __global Light* filtered) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= grid.columns) return;
  Light sum = {0};
  for (int t = 0; t < band.tap_count; ++t)
    sum = add_weighted(sum, light[place(grid, x, y * band.supersample + t)], taps[t]);
  filtered[place(grid, x, y)] = sum;
}

__kernel void finish_pixels(const Grid grid, const Band band, __constant Word* fast_words,
                            __global const Word* all_words, __global const float* taps, __global const Light* filtered,
                            __global Level* pixels) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= band.width) return;
  const Words words = {fast_words, 0, all_words};
  __global const Light* const first = filtered + place(grid, band.first_tap + x * band.supersample, y);
  Sample sample = {{0}};
  for (int t = 0; t < band.tap_count; ++t) sample.light = add_weighted(sample.light, first[t], taps[t]);
  finish(&sample, words);
  __global Level* const pixel = pixels + CHANNELS * ((size_t)band.width * y + x);
  pixel[0] = (Level)sample.light.red;
  pixel[1] = (Level)sample.light.green;
  pixel[2] = (Level)sample.light.blue;
  if (CHANNELS == 4) pixel[3] = (Level)sample.light.hits;
}
