// A bin while a block of ADD_THREADS adds its records up. `sums` has the low 32 bits of its 2^HELD_BITS cells, in a
// plane for each channel. The rare carry goes straight to the histogram's `cells`.

#define HELD_CELLS (1U << HELD_BITS)
#define PLANE (HELD_CELLS + PLANE_GAP)

GPUKIT_DEVICE void clear_bin(IN_LOCAL unsigned* sums) {
  for (unsigned i = thread_index(); i < 4 * PLANE; i += ADD_THREADS) sums[i] = 0;
}

/// No amount may reach 2^24, so only a sum that is nearly full can carry.
GPUKIT_DEVICE void add_to_bin(IN_LOCAL unsigned* sums, IN_GLOBAL Cell* cells, unsigned cell, const Amounts amounts) {
  unsigned before[4];
#pragma unroll
  for (int c = 0; c < 4; ++c) before[c] = atomic_add(sums + c * PLANE + cell, amounts.channels[c]);
  if (max(max(before[0], before[1]), max(before[2], before[3])) < 0xFF000000U) return;
#pragma unroll
  for (int c = 0; c < 4; ++c) {
    if (before[c] > ~amounts.channels[c]) carry_into(&cells[cell].channels[c]);
  }
}

GPUKIT_DEVICE void pour_bin(IN_LOCAL const unsigned* sums, IN_GLOBAL Cell* cells) {
  for (unsigned i = thread_index(); i < 4 * HELD_CELLS; i += ADD_THREADS)
    add_to_total(&cells[i / 4].channels[i % 4], sums[i % 4 * PLANE + i / 4]);
}
