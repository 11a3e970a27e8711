// Sorts each batch's pasts by their quadrant, and with xaos first by the xform that follows. The order is the same
// every time. Printed before this file: HAS_XAOS, SHELVES and SHELVERS, the threads of a block.

#define SHELVER_WORDS ((SHELVERS + 31) / 32)

/// `shelved` has each batch's places in its notes, and `shelf_starts` where each of its shelves begins among those, and
/// where the last ends.
#define SHELF_PARAMETERS IN_GLOBAL unsigned *RESTRICT shelved, IN_GLOBAL unsigned *RESTRICT shelf_starts

/// Of the past at that `place` in a batch's notes.
GPUKIT_DEVICE int age_of(unsigned place, const Batches batches) {
  return (int)(place >> batches.bits) * note_steps + phase_of(place);
}

/// SHELVES if no orbit left a past there.
GPUKIT_DEVICE unsigned shelf_of(unsigned place, const Legacy legacy) {
  const Batches batches = legacy.batches;
  const unsigned first = block_index() << batches.bits, orbit = first + place % (1U << batches.bits);
  if (orbit >= batches.orbits || age_of(place, batches) >= batches.steps) return SHELVES;
  const unsigned shelf = legacy.notes[note_index(batches, first, 0) + place].shelf;
  return HAS_XAOS ? shelf : shelf % quadrants;
}

/// A block for each batch.
KERNEL_OF(SHELVERS)
void shelve_pasts(LEGACY_PARAMETERS, SHELF_PARAMETERS) {
  BLOCK_LOCAL unsigned ends[SHELVES + 1];
  // For each shelf, a bit for each thread that has a past for it.
  BLOCK_LOCAL unsigned bringers[SHELVES + 1][SHELVER_WORDS];
  const Legacy legacy = {LEGACY};
  const unsigned places = batches.notes << batches.bits, thread = thread_index();
  for (unsigned shelf = thread; shelf <= SHELVES; shelf += SHELVERS) {
    ends[shelf] = 0;
    for (int word = 0; word < SHELVER_WORDS; ++word) bringers[shelf][word] = 0;
  }
  sync_block();
#pragma unroll 4
  for (unsigned place = thread; place < places; place += SHELVERS) atomic_add(&ends[shelf_of(place, legacy)], 1U);
  sync_block();
  for (unsigned shelf = 0, start = 0; thread == 0 && shelf <= SHELVES; ++shelf) {
    const unsigned size = ends[shelf];
    shelf_starts[block_index() * (SHELVES + 1) + shelf] = ends[shelf] = start;
    start += size;
  }

  unsigned coming = shelf_of(thread, legacy);
  for (unsigned first = 0; first < places; first += SHELVERS) {
    const unsigned shelf = coming, bit = 1U << thread % 32;
    coming = shelf_of(first + SHELVERS + thread, legacy);
    sync_block();
    atomic_add(&bringers[shelf][thread / 32], bit);
    sync_block();
    unsigned before = count_bits(bringers[shelf][thread / 32] & (bit - 1)), all = 0;
#pragma unroll
    for (unsigned word = 0; word < SHELVER_WORDS; ++word) {
      const unsigned count = count_bits(bringers[shelf][word]);
      before += word < thread / 32 ? count : 0;
      all += count;
    }
    if (shelf < SHELVES) shelved[block_index() * places + ends[shelf] + before] = first + thread;
    sync_block();
    if (before == 0) {
      ends[shelf] += all;
      for (int word = 0; word < SHELVER_WORDS; ++word) bringers[shelf][word] = 0;
    }
  }
}
