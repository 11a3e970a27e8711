// Density estimation. A warp looks at 32 sources at a time, and then all its lanes visit just those that reach its
// patch.

KERNEL void spread_light(const Piece piece, const Grid grid, const Band band, const Light* sources, const float* radii2,
                         const float* /*widest*/, Light* light) {
  int across, down;
  if (!locate(piece, &across, &down)) return;
  const int lane = threadIdx.x % 32, columns = grid.columns;
  const int left = across / 32 * patch_columns, top = band.first_row + down * patch_rows;
  const int x = left + lane % patch_columns, y = top + lane / patch_columns;
  const int first_x = max(left - band.reach, 0), end_x = min(left + patch_columns + band.reach, columns);
  const int end_y = min(top + patch_rows + band.reach, band.first_source + band.source_rows);
  const float exponent = -band.falloff * 1.44269504F;
  Light sum{};
  for (int source_y = max(top - band.reach, band.first_source); source_y < end_y; ++source_y) {
    const size_t row = place(grid, 0, source_y - band.first_source);
    const int gap_y = max(max(top - source_y, source_y - (top + patch_rows - 1)), 0);
    const float dy2 = static_cast<float>((y - source_y) * (y - source_y));
    for (int group = first_x; group < end_x; group += 32) {
      const int own_x = group + lane, gap_x = max(max(left - own_x, own_x - (left + patch_columns - 1)), 0);
      const float own_radius2 = own_x < end_x ? __ldg(radii2 + row + own_x) : 0;
      unsigned reaching = __ballot_sync(~0U, static_cast<float>(gap_x * gap_x + gap_y * gap_y) < own_radius2);
      for (; reaching != 0; reaching &= reaching - 1) {
        const int source = __ffs(reaching) - 1;
        const float radius2 = __shfl_sync(~0U, own_radius2, source), dx = static_cast<float>(x - group - source);
        const float distance2 = fmaf(dx, dx, dy2);
        sum = add_weighted(sum, sources[row + group + source],
                           distance2 < radius2 ? exp2f(__fdividef(exponent * distance2, radius2)) : 0);
      }
    }
  }
  if (x < columns && y < band.first_row + band.rows) light[place(grid, x, y - band.first_row)] = sum;
}
