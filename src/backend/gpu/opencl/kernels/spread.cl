// Density estimation without warps: the widest source of each segment says whether its cells need a look.

GPUKIT_DEVICE int segments_across(const Grid grid) { return (grid.columns + segment_cells - 1) / segment_cells; }

__kernel void measure_segments(const Piece piece, const Grid grid, __global const float* radii2,
                               __global float* widest) {
  int segment, row;
  if (!locate(piece, &segment, &row)) return;
  const int left = segment * segment_cells;
  float most = 0;
  for (int x = left; x < min(left + segment_cells, (int)grid.columns); ++x)
    most = fmax(most, radii2[place(grid, x, row)]);
  widest[(size_t)segments_across(grid) * row + segment] = most;
}

/// Each cell gathers from its sources in a fixed order, so the sum does not depend on how threads are scheduled.
__kernel void spread_light(const Piece piece, const Grid grid, const Band band, __global const Light* restrict sources,
                           __global const float* restrict radii2, __global const float* restrict widest,
                           __global Light* restrict light) {
  int across, down;
  if (!locate(piece, &across, &down)) return;
  const int patch = across / (patch_columns * patch_rows), within = across % (patch_columns * patch_rows);
  const int x = patch * patch_columns + within % patch_columns;
  const int row = down * patch_rows + within / patch_columns;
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
