// Sorts records on their way to a log. A block's tray has a pocket for each of their destinations, as large as the last
// few batches say that it should be, so that a record goes straight to its place. Those that find a pocket full are
// spilled, and once enough have been, the tray is copied to the log as a batch.
//
// Printed before this file: THREADS, TRAY_QUADS, SPILL_LIMIT, and whether it KEEPS_ENTRIES.

#define TRAY_SLOTS (4 * TRAY_QUADS)
/// A thread spills at most one record once the limit is reached.
#define MOST_SPILLS (SPILL_LIMIT + THREADS)

/// A record in a pocket. With districts, its entry says which bin of the pocket's district it is for.
typedef struct Item {
  unsigned record, detail, pocket, entry;
} Item;

/// `words` starts with two for each pocket, and the rest are slots for records. The first word has the next free slot,
/// and above it the pocket's end. The second has its first quad, and above that its demand: a fading sum of the records
/// that it was offered.
typedef struct alignas(16) Tray {
  unsigned words[TRAY_SLOTS];
  unsigned details[WIDE ? TRAY_SLOTS : 4];
  unsigned char entries[KEEPS_ENTRIES ? TRAY_SLOTS : 16];
  unsigned spilled_records[MOST_SPILLS], spilled_places[MOST_SPILLS], spilled_details[WIDE ? MOST_SPILLS : 1];
  unsigned spills, wishes, used_quads, batch;
} Tray;

FLAMBEAU_CONSTANT int demand_shift = 14;

/// Where a block's batches go.
typedef struct Outlet {
  IN_GLOBAL uint4 *records, *details;
  IN_GLOBAL unsigned *entries, *runs;
  IN_GLOBAL unsigned *taken, *quads;  ///< The count of batches, and of each pocket's quads in them.
  unsigned pockets;
  unsigned first_batch, batches;  ///< Beyond so many, each block has room for one more.
} Outlet;

GPUKIT_DEVICE unsigned first_quad(const Outlet outlet) { return (outlet.pockets + 1) / 2; }

#define FOR_POCKETS(pocket) \
  _Pragma("unroll 1") for (unsigned pocket = thread_index(); pocket < outlet.pockets; pocket += THREADS)

/// Before the first batch, once a barrier has followed, `expect` may say where records will go.
GPUKIT_DEVICE void clear_tray(IN_LOCAL Tray* tray, const Outlet outlet) {
  FOR_POCKETS(pocket) tray->words[outlet.pockets + pocket] = 0;
}

GPUKIT_DEVICE void expect(IN_LOCAL Tray* tray, const Outlet outlet, unsigned pocket) {
  atomic_add(tray->words + outlet.pockets + pocket, 1U << demand_shift);
}

/// Gives the pocket's first word as it was.
GPUKIT_DEVICE unsigned ask_pocket(IN_LOCAL Tray* tray, unsigned pocket) { return atomic_add(tray->words + pocket, 1U); }

GPUKIT_DEVICE bool try_slot(IN_LOCAL Tray* tray, const Item item, unsigned word) {
  const unsigned slot = word & 0xFFFF;
  if (slot >= word >> 16) return false;
  tray->words[slot] = item.record;
  if (WIDE) tray->details[slot] = item.detail;
  if (KEEPS_ENTRIES) tray->entries[slot] = (unsigned char)item.entry;
  return true;
}

GPUKIT_DEVICE bool try_pocket(IN_LOCAL Tray* tray, const Item item) {
  return try_slot(tray, item, ask_pocket(tray, item.pocket));
}

/// Others may be spilling meanwhile, so it only tells when to stop.
GPUKIT_DEVICE unsigned spills_of(IN_LOCAL Tray* tray) { return *(volatile IN_LOCAL unsigned*)&tray->spills; }

/// Gives how many were spilled before. At the limit, the thread offers no more to this batch.
GPUKIT_DEVICE unsigned spill(IN_LOCAL Tray* tray, const Item item) {
  const unsigned index = atomic_inc(&tray->spills);
  tray->spilled_records[index] = item.record;
  tray->spilled_places[index] = item.pocket | item.entry << 16;
  if (WIDE) tray->spilled_details[index] = item.detail;
  return index;
}

GPUKIT_DEVICE Item spilled(IN_LOCAL const Tray* tray, unsigned index) {
  const unsigned place = tray->spilled_places[index];
  const Item item = {tray->spilled_records[index], tray->spilled_details[WIDE ? index : 0], place & 0xFFFF,
                     place >> 16};
  return item;
}

/// What a pocket's size should be in proportion to: its demand, and a margin for chance.
GPUKIT_DEVICE unsigned wish_of(unsigned demand) { return demand + (unsigned)(2.5F * quick_sqrt((float)demand)) + 1; }

/// Shares the slots out among the pockets, and takes the next batch of the log. It begins and ends with a barrier.
GPUKIT_DEVICE void open_batch(IN_LOCAL Tray* tray, const Outlet outlet) {
  IN_LOCAL unsigned* const memories = tray->words + outlet.pockets;
  sync_block();
  if (thread_index() == 0) {
    tray->spills = tray->wishes = 0;
    tray->used_quads = first_quad(outlet);
  }
  sync_block();
  FOR_POCKETS(pocket) atomic_add(&tray->wishes, wish_of(memories[pocket] >> demand_shift));
  sync_block();
  // Each pocket has one quad in any case. One more is left for rounding.
  const float share = quick_divide((float)(TRAY_QUADS - first_quad(outlet) - outlet.pockets - 1), (float)tray->wishes);
  FOR_POCKETS(pocket) {
    const unsigned demand = memories[pocket] >> demand_shift, quads = 1 + (unsigned)((float)wish_of(demand) * share);
    const unsigned first = atomic_add(&tray->used_quads, quads);
    tray->words[pocket] = 4 * first | 4 * (first + quads) << 16;
    memories[pocket] = first | demand << demand_shift;
  }
  sync_block();
  if (thread_index() == 0) tray->batch = atomic_add(outlet.taken, 1U);
}

/// What a batch leaves to do.
typedef struct Rest {
  unsigned spills;
  bool goes_on;  ///< Whether the tray became full, and the log has room for another.
} Rest;

/// Writes the batch to the log. It begins with a barrier.
GPUKIT_DEVICE Rest close_batch(IN_LOCAL Tray* tray, const Outlet outlet) {
  IN_LOCAL unsigned* const memories = tray->words + outlet.pockets;
  sync_block();
  const Rest rest = {tray->spills, tray->spills >= SPILL_LIMIT && tray->batch < outlet.batches};
  const size_t batch = outlet.first_batch + tray->batch;
  FOR_POCKETS(pocket) {
    const unsigned word = tray->words[pocket], next = word & 0xFFFF, filled = min(next, word >> 16);
    const unsigned first = memories[pocket] % (1U << demand_shift), end = (filled + 3) / 4;
    const unsigned demand = memories[pocket] >> demand_shift;
    memories[pocket] = (demand - demand / 4 + next - 4 * first) << demand_shift;
    // These have no weight. They are for different cells, because additions to one take turns.
#pragma unroll
    for (unsigned slot = 1; slot < 4; ++slot) {
      if (4 * end - slot >= filled) tray->words[4 * end - slot] = make_record(end + batch, 0);
    }
    outlet.runs[batch * outlet.pockets + pocket] = first | end << 16;
    if (end > first) atomic_add(outlet.quads + pocket, end - first);
  }
  sync_block();
#pragma unroll 2
  for (unsigned quad = first_quad(outlet) + thread_index(); quad < tray->used_quads; quad += THREADS) {
    const size_t place = batch * TRAY_QUADS + quad;
    store_once(outlet.records + place, ((IN_LOCAL const uint4*)tray->words)[quad]);
    if (WIDE) store_once(outlet.details + place, ((IN_LOCAL const uint4*)tray->details)[quad]);
    if (KEEPS_ENTRIES) store_once(outlet.entries + place, ((IN_LOCAL const unsigned*)tray->entries)[quad]);
  }
  return rest;
}

/// The block calls it after each `open_batch` with the spills of the batch before, and at the end without
/// `has_pockets`. Whatever finds no pocket is added to the histogram at once. An item's bin is `first_bin`, plus its
/// pocket times `pocket_stride`, plus its entry times DISTRICTS. It ends with a barrier.
GPUKIT_DEVICE void clear_spills(IN_LOCAL Tray* tray, unsigned spills, bool has_pockets, unsigned first_bin,
                                unsigned pocket_stride, const Histogram histogram,
                                IN_GLOBAL const PackedLight* lights) {
#pragma unroll 1
  for (unsigned index = thread_index(); index < spills; index += THREADS) {
    const Item item = spilled(tray, index);
    if (has_pockets && try_pocket(tray, item)) continue;
    plot_record(histogram, lights, first_bin + item.pocket * pocket_stride + item.entry * DISTRICTS, item.record,
                item.detail);
  }
  sync_block();
}
