// Sorts a district's records by bin, from one log into another. Bin b is entry b / DISTRICTS of district b % DISTRICTS,
// so that a bright part of the picture lies in many.

GPUKIT_DEVICE Item item_of(const Quad quad, int i) {
  const Item item = {word_of(quad.records, i), word_of(quad.details, i), quad.entries >> 8 * i & 255, 0};
  return item;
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
      const Item item = item_of(reader.quad, i);
      if (reader.has_quad && weight_of(item.record) != 0) expect(tray, outlet, item.pocket);
    }
  }

  reader = start_reading(inlet, task);
  Quad quad = reader.quad;
  int next = 4;  // The first of its records that has not been offered.
  Rest rest = {0, true};
  do {
    open_batch(tray, outlet);
    clear_spills(tray, rest.spills, true, district, DISTRICTS, histogram, lights);
    for (unsigned spills = 0; spills < SPILL_LIMIT && (next < 4 || has_more(&reader, task));) {
      if (next == 4) {
        quad = reader.quad;
        next = reader.has_quad ? 0 : 4;
        read_on(&reader, inlet, task, true);
      }
      const unsigned known = spills_of(tray);
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        if (i != next || spills >= SPILL_LIMIT) continue;
        const Item item = item_of(quad, i);
        if (weight_of(item.record) != 0) offer(tray, item, &spills);
        next = i + 1;
      }
      spills = max(spills, known);
    }
    rest = close_batch(tray, outlet);
  } while (rest.goes_on);
  clear_spills(tray, rest.spills, false, district, DISTRICTS, histogram, lights);

  // The second log has room for all unless the records come in a very odd order.
  while (next < 4 || has_more(&reader, task)) {
#pragma unroll 1
    for (; next < 4; ++next) {
      const Item item = item_of(quad, next);
      if (weight_of(item.record) != 0)
        plot_record(histogram, lights, district + item.pocket * DISTRICTS, item.record, item.detail);
    }
    quad = reader.quad;
    next = reader.has_quad ? 0 : 4;
    read_on(&reader, inlet, task, true);
  }
}
