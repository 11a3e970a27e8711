// Adds a log up, a bin to a block. Printed before this file: THREADS, and the room for STAGED_LIGHTS, which may be
// none.

/// `sums` has the low 32 bits of the bin's cells. The rare carry goes straight to the histogram.
typedef struct alignas(16) Bin {
  unsigned sums[4 * HELD_CELLS];
  PackedLight lights[STAGED_LIGHTS > 0 ? STAGED_LIGHTS : 1];
} Bin;

/// With channel c where c ^ `twist` was.
GPUKIT_DEVICE PackedLight twisted(const PackedLight light, unsigned twist) {
  const PackedLight moved = {rotate_left(twist & 2 ? light.blue_hits : light.red_green, twist % 2 * 16),
                             rotate_left(twist & 2 ? light.red_green : light.blue_hits, twist % 2 * 16)};
  return moved;
}

FULL_KERNEL_OF(THREADS)
void add_bins(CANVAS_PARAMETERS, INLET_PARAMETERS) {
  BLOCK_MEMORY(Bin, bin);
  const Histogram histogram = {HISTOGRAM};
  const Inlet inlet = {INLET};
  const Task task = tasks[block_index()];
  IN_GLOBAL Uint64* const totals = cell_at(histogram, task.target << HELD_BITS)->channels;
  Reader reader = start_reading(inlet, task);
  for (unsigned i = thread_index(); i < 4 * HELD_CELLS; i += THREADS) bin->sums[i] = 0;
#pragma unroll 1
  for (unsigned i = thread_index(); STAGED_LIGHTS > 0 && i < light_count; i += THREADS) bin->lights[i] = lights[i];
  sync_block();

  // Additions to one word take turns, so neighbouring threads go through the channels in different orders.
  const unsigned twist = thread_index() % 4;
  while (has_more(&reader, task)) {
    const Quad quad = reader.quad;
    const bool has_quad = reader.has_quad;
    read_on(&reader, inlet, task, false);
    if (!has_quad) continue;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const unsigned record = word_of(quad.records, i), first = cell_of(record) % HELD_CELLS * 4 + twist;
      PackedLight light = STAGED_LIGHTS > 0 ? bin->lights[light_of(record)] : lights[light_of(record)];
      if (WIDE) light = painted(light, word_of(quad.details, i));
      light = twisted(light, twist);
      unsigned amounts[4], before[4];
#pragma unroll
      for (int c = 0; c < 4; ++c) {
        amounts[c] = channel_of(light, c) * weight_of(record) >> 8;
        before[c] = atomic_add(bin->sums + (first ^ c), amounts[c]);
      }
      if (max(max(before[0], before[1]), max(before[2], before[3])) < 0xFFFF0000U) continue;
#pragma unroll
      for (int c = 0; c < 4; ++c) {
        if (before[c] > ~amounts[c]) carry_into(totals + (first ^ c));
      }
    }
  }
  sync_block();
#pragma unroll 4
  for (unsigned i = thread_index(); i < 4 * HELD_CELLS; i += THREADS) add_to_total(totals + i, bin->sums[i]);
}
