// The steps of a recipe, over one band. Printed before this file: what `gpu::develop_routines` declares.
// Grids are two-dimensional, with x along the rows.

namespace flambeau::cuda {

GPUKIT_DEVICE int column_index(const BandArguments& band) { return band.left + blockIdx.x * blockDim.x + threadIdx.x; }
GPUKIT_DEVICE int row_index(const BandArguments& band) { return band.top + blockIdx.y * blockDim.y + threadIdx.y; }
GPUKIT_DEVICE Words words_of(const BandArguments& band, const FastWords& fast) {
  return {reinterpret_cast<const Word*>(fast.bytes), nullptr, static_cast<const Word*>(band.words)};
}
GPUKIT_DEVICE gpukit::Size place(const BandArguments& band, int x, int y) {
  return gpukit::Size{band.layout.width()} * y + x;
}

GPUKIT_DEVICE void add_weighted(Light& sum, Light light, float weight) {
  sum = {fmaf(light.red, weight, sum.red), fmaf(light.green, weight, sum.green), fmaf(light.blue, weight, sum.blue),
         fmaf(light.hits, weight, sum.hits)};
}

extern "C" __global__ void scale_cells(const __grid_constant__ BandArguments band,
                                       const __grid_constant__ FastWords fast) {
  const int x = column_index(band), y = band.first_source + row_index(band);
  if (x >= band.layout.width() || row_index(band) >= band.bottom) return;
  const Cell cell = band.cells[band.layout(x, y)];
  Sample sample{{static_cast<float>(cell.channels[0]), static_cast<float>(cell.channels[1]),
                 static_cast<float>(cell.channels[2]), static_cast<float>(cell.channels[3])}};
  const int half = band.supersample / 2;
  for (int near_y = y - half; SPREADS && sample.light.hits > 0 && near_y <= y + half; ++near_y) {
    for (int near_x = x - half; near_x <= x + half; ++near_x) {
      if (band.layout.contains(near_x, near_y))
        sample.nearby_hits += band.cells[band.layout(near_x, near_y)].channels[3];
    }
  }
  scale(&sample, words_of(band, fast));
  band.sources[place(band, x, row_index(band))] = sample.light;
  if (SPREADS) band.radii2[place(band, x, row_index(band))] = sample.light.hits != 0 ? sample.radius2 : 0;
}

/// A warp looks at 32 sources at a time, and then all its lanes visit just those that reach its patch.
extern "C" __global__ void spread_light(const __grid_constant__ BandArguments band) {
  const int lane = threadIdx.x % 32, columns = band.layout.width();
  const int left = column_index(band) / 32 * patch_columns, top = band.first_row + row_index(band) * patch_rows;
  if (left >= columns || row_index(band) >= band.bottom) return;
  const int x = left + lane % patch_columns, y = top + lane / patch_columns;
  const int first_x = max(left - band.reach, 0), end_x = min(left + patch_columns + band.reach, columns);
  const int end_y = min(top + patch_rows + band.reach, band.first_source + band.source_rows);
  const float exponent = -band.falloff * 1.44269504F;
  Light sum{};
  for (int source_y = max(top - band.reach, band.first_source); source_y < end_y; ++source_y) {
    const gpukit::Size row = place(band, 0, source_y - band.first_source);
    const int gap_y = max(max(top - source_y, source_y - (top + patch_rows - 1)), 0);
    const float dy2 = static_cast<float>((y - source_y) * (y - source_y));
    for (int group = first_x; group < end_x; group += 32) {
      const int own_x = group + lane, gap_x = max(max(left - own_x, own_x - (left + patch_columns - 1)), 0);
      const float own_radius2 = own_x < end_x ? __ldg(band.radii2 + row + own_x) : 0;
      unsigned reaching = __ballot_sync(~0U, static_cast<float>(gap_x * gap_x + gap_y * gap_y) < own_radius2);
      for (; reaching != 0; reaching &= reaching - 1) {
        const int source = __ffs(reaching) - 1;
        const float radius2 = __shfl_sync(~0U, own_radius2, source), dx = static_cast<float>(x - group - source);
        const float distance2 = fmaf(dx, dx, dy2);
        add_weighted(sum, band.sources[row + group + source],
                     distance2 < radius2 ? exp2f(__fdividef(exponent * distance2, radius2)) : 0);
      }
    }
  }
  if (x < columns && y < band.first_row + band.rows) band.light[place(band, x, y - band.first_row)] = sum;
}

extern "C" __global__ void clip_cells(const __grid_constant__ BandArguments band,
                                      const __grid_constant__ FastWords fast) {
  if (column_index(band) >= band.layout.width() || row_index(band) >= band.bottom) return;
  Light& light = band.light[place(band, column_index(band), row_index(band))];
  Sample sample{light};
  clip(&sample, words_of(band, fast));
  light = sample.light;
}

extern "C" __global__ void filter_down(const __grid_constant__ BandArguments band) {
  const int x = column_index(band), y = row_index(band);
  if (x >= band.layout.width() || y >= band.bottom) return;
  Light sum{};
  for (int t = 0; t < band.tap_count; ++t)
    add_weighted(sum, band.light[place(band, x, y * band.supersample + t)], band.taps[t]);
  band.columns[place(band, x, y)] = sum;
}

extern "C" __global__ void finish_pixels(const __grid_constant__ BandArguments band,
                                         const __grid_constant__ FastWords fast) {
  const int x = column_index(band), y = row_index(band);
  if (x >= band.width || y >= band.bottom) return;
  const Light* const first = band.columns + place(band, band.first_tap + x * band.supersample, y);
  Sample sample{};
  for (int t = 0; t < band.tap_count; ++t) add_weighted(sample.light, first[t], band.taps[t]);
  finish(&sample, words_of(band, fast));
  Level* const pixel = reinterpret_cast<Level*>(band.pixels) + CHANNELS * (gpukit::Size{1} * band.width * y + x);
  pixel[0] = static_cast<Level>(sample.light.red);
  pixel[1] = static_cast<Level>(sample.light.green);
  pixel[2] = static_cast<Level>(sample.light.blue);
  if (CHANNELS == 4) pixel[3] = static_cast<Level>(sample.light.hits);
}

}  // namespace flambeau::cuda
