// Adds the sorted log up, a bin to a block, in local memory.

#define HELD_CELLS (1U << HELD_BITS)

/// `sums` are the low 32 bits of a bin's, a plane for each channel. The rare carry goes straight to the histogram.
GPUKIT_DEVICE void add_record(__local uint* sums, __global Cell* cells, uint record, const PackedLight light) {
  const uint cell = cell_of(record) % HELD_CELLS;
  const uint4 amounts = amounts_of(light, record);
  const uint4 before =
      (uint4)(atomic_add(sums + cell, amounts.x), atomic_add(sums + HELD_CELLS + cell, amounts.y),
              atomic_add(sums + 2 * HELD_CELLS + cell, amounts.z), atomic_add(sums + 3 * HELD_CELLS + cell, amounts.w));
  // An amount has 16 bits, so only a sum that is nearly full can carry.
  if (max(max(before.x, before.y), max(before.z, before.w)) < 0xFFFF0000U) return;
  if (before.x > ~amounts.x) carry_into(&cells[cell].channels[0]);
  if (before.y > ~amounts.y) carry_into(&cells[cell].channels[1]);
  if (before.z > ~amounts.z) carry_into(&cells[cell].channels[2]);
  if (before.w > ~amounts.w) carry_into(&cells[cell].channels[3]);
}

/// How many threads share each of a bin's runs: a power of two, judged from a few of them.
GPUKIT_DEVICE uint team_size(__global const ushort* bounds, uint bins, uint batches) {
  uint records = 0;
#pragma unroll
  for (uint i = 1; i < 8; i += 2) {
    __global const ushort* const run = bounds + (size_t)(batches / 8 * i) * (bins + 1);
    records += run[1] - run[0];
  }
  const uint mean = records / 4, records_for_each = 8;
  return min(1U << (31 - clz(mean / records_for_each | 1)), (uint)ADD_THREADS);
}

KERNEL_OF(ADD_THREADS)
void add_bins(HISTOGRAM_PARAMETERS, __global const uint4* restrict quads, __global const ushort* restrict positions,
              uint bins, uint batches, __global const BinPart* restrict work,
              __global const PackedLight* restrict all_lights, uint light_count) {
  __local uint sums[4 * HELD_CELLS];
  const uint thread = get_local_id(0);
#if STAGED_LIGHTS
  __local PackedLight lights[STAGED_LIGHTS];
  for (uint i = thread; i < light_count; i += ADD_THREADS) lights[i] = all_lights[i];
#else
  __global const PackedLight* const lights = all_lights;
#endif
  for (uint i = thread; i < 4 * HELD_CELLS; i += ADD_THREADS) sums[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  const Histogram histogram = {HISTOGRAM_ARGUMENTS};
  const BinPart mine = work[get_group_id(0)];
  __global Cell* const cells = cell_at(histogram, mine.bin << HELD_BITS);
  const uint team = team_size(positions + mine.bin, bins, batches), teams = ADD_THREADS / team;
  for (uint batch = mine.part * teams + thread / team; batch < batches; batch += mine.parts * teams) {
    __global const ushort* const bounds = positions + (size_t)batch * (bins + 1) + mine.bin;
    const uint first = bounds[0], end = bounds[1];
    for (uint at = (first / 4 + (thread & (team - 1))) * 4; at < end && first < end; at += team * 4) {
      const uint4 quad = quads[(size_t)batch * (BATCH_SIZE / 4) + at / 4];
      const uint records[] = {quad.x, quad.y, quad.z, quad.w};
#pragma unroll
      for (uint i = 0; i < 4; ++i) {
        if (at + i >= first && at + i < end) add_record(sums, cells, records[i], lights[light_of(records[i])]);
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = thread; i < 4 * HELD_CELLS; i += ADD_THREADS)
    add_to_total(&cells[i / 4].channels[i % 4], sums[i % 4 * HELD_CELLS + i / 4]);
}
