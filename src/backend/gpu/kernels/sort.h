// Sorts a district's records by bin, from one log into another. Bin b is entry b / DISTRICTS of district b % DISTRICTS,
// so that a bright part of the picture lies in many.

GPUKIT_DEVICE Item item_of(const Quad quad, int i) {
  const Item item = {word_of(quad.records, i), word_of(quad.details, i), quad.entries >> 8 * i & 255, 0};
  return item;
}

/// A bit for each record of the reader's quad that has a weight.
GPUKIT_DEVICE unsigned weighty(const Reader* reader) {
  unsigned bits = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) bits |= weight_of(word_of(reader->quad.records, i)) != 0 ? 1U << i : 0;
  return reader->has_quad ? bits : 0;
}

/// Offers the records that are `left`, and gives those that are still left.
GPUKIT_DEVICE unsigned offer_quad(IN_LOCAL Tray* tray, const Quad quad, unsigned left, unsigned* spills) {
  // The four wait for their answers together.
  unsigned words[4];
#pragma unroll
  for (int i = 0; i < 4; ++i) words[i] = left & 1U << i ? ask_pocket(tray, item_of(quad, i).pocket) : 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) left &= try_slot(tray, item_of(quad, i), words[i]) ? ~(1U << i) : ~0U;
#pragma unroll 1
  for (int i = 0; left != 0 && *spills < SPILL_LIMIT; left &= ~(1U << i++)) {
    if (left & 1U << i) *spills = spill(tray, item_of(quad, i));
  }
  return left;
}

FULL_KERNEL_OF(THREADS)
void sort_district(CANVAS_PARAMETERS, INLET_PARAMETERS, OUTLET_PARAMETERS) {
  BLOCK_MEMORY(Tray, tray);
  const Histogram histogram = {HISTOGRAM};
  const Inlet inlet = {INLET};
  const Task task = tasks[block_index()];
  const unsigned district = task.pocket;
  const Outlet outlet = {out_records, out_details,           out_entries,
                         out_runs,    out_counts + district, out_counts + DISTRICTS + district * out_pockets,
                         out_pockets, task.target,           task.room};

  // The first records tell how to lay the first batch out.
  clear_tray(tray, outlet);
  sync_block();
  Reader reader = start_reading(inlet, task);
#pragma unroll 1
  for (int turn = 0; turn < 4; ++turn) {
    read_on(&reader, inlet, task, true);
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (weighty(&reader) & 1U << i) expect(tray, outlet, item_of(reader.quad, i).pocket);
    }
  }

  reader = start_reading(inlet, task);
  Quad quad = reader.quad;
  unsigned left = 0;
  Rest rest = {0, true};
  do {
    open_batch(tray, outlet);
    clear_spills(tray, rest.spills, true, district, DISTRICTS, histogram, lights);
    for (unsigned spills = 0; spills < SPILL_LIMIT && (left != 0 || has_more(&reader, task));) {
      spills = spills_of(tray);
      if (left == 0) {
        quad = reader.quad;
        left = weighty(&reader);
        read_on(&reader, inlet, task, true);
      }
      left = offer_quad(tray, quad, left, &spills);
    }
    rest = close_batch(tray, outlet);
  } while (rest.goes_on);
  clear_spills(tray, rest.spills, false, district, DISTRICTS, histogram, lights);

  // The second log has room for all unless the records come in a very odd order.
  while (left != 0 || has_more(&reader, task)) {
#pragma unroll 1
    for (int i = 0; i < 4; ++i) {
      const Item item = item_of(quad, i);
      if (left & 1U << i) plot_record(histogram, lights, district + item.pocket * DISTRICTS, item.record, item.detail);
    }
    quad = reader.quad;
    left = weighty(&reader);
    read_on(&reader, inlet, task, true);
  }
}
