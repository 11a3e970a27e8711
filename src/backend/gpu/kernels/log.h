// Records in a log. Printed before this file: HELD_BITS, the size of a bin, and DISTRICTS, which is 1 if records are
// sorted straight into bins.

#define HELD_CELLS (1U << HELD_BITS)

GPUKIT_DEVICE void plot_record(const Histogram histogram, IN_GLOBAL const PackedLight* lights, unsigned bin,
                               unsigned record, unsigned detail) {
  plot_directly(cell_at(histogram, bin << HELD_BITS | cell_of(record) % HELD_CELLS), lights[light_of(record)],
                weight_of(record), detail, WIDE);
}

/// The members of a `LogBuffers`, to be written and to be read. `counts` has the batches that each district has taken,
/// and then the quads in each pocket of each.
#define OUTLET_PARAMETERS                                                                      \
  IN_GLOBAL uint4 *out_records, IN_GLOBAL uint4 *out_details, IN_GLOBAL unsigned *out_entries, \
      IN_GLOBAL unsigned *out_runs, IN_GLOBAL unsigned *out_counts, unsigned out_pockets
#define INLET_PARAMETERS                                                                   \
  IN_GLOBAL const uint4 *RESTRICT records, IN_GLOBAL const uint4 *RESTRICT details,        \
      IN_GLOBAL const unsigned *RESTRICT entries, IN_GLOBAL const unsigned *RESTRICT runs, \
      IN_GLOBAL const unsigned *RESTRICT counts, unsigned pockets, unsigned batch_quads,   \
      IN_GLOBAL const Task *RESTRICT tasks
#define INLET records, details, entries, runs, pockets, batch_quads

typedef struct Inlet {
  IN_GLOBAL const uint4 *records, *details;
  IN_GLOBAL const unsigned *entries, *runs;
  unsigned pockets, batch_quads;
} Inlet;

/// Four records of a run. Those with no weight only fill it.
typedef struct Quad {
  uint4 records, details;
  unsigned entries;
} Quad;

GPUKIT_DEVICE unsigned word_of(const uint4 words, int i) {
  return i == 0 ? words.x : i == 1 ? words.y : i == 2 ? words.z : words.w;
}

/// A thread's way through the runs of a task. A team of threads takes every so many runs, and deals their quads out in
/// turn as if they lay end to end. Each load is started a turn before it is used.
typedef struct Reader {
  unsigned at, end;     ///< In quads of the log.
  unsigned batch, run;  ///< The next.
  bool has_quad;
  Quad quad;
} Reader;

GPUKIT_DEVICE unsigned run_in(const Inlet inlet, const Task task, unsigned batch) {
  return batch < task.end_batch ? inlet.runs[(size_t)batch * inlet.pockets + task.pocket] : 0;
}

GPUKIT_DEVICE Reader start_reading(const Inlet inlet, const Task task) {
  Reader reader = {thread_index() & (task.team - 1), 0, task.first_batch + thread_index() / task.team * task.parts};
  reader.run = run_in(inlet, task, reader.batch);
  return reader;
}

GPUKIT_DEVICE bool has_more(const Reader* reader, const Task task) {
  return reader->has_quad || reader->at < reader->end || reader->batch < task.end_batch;
}

/// Fetches the next quad, if this turn has one.
GPUKIT_DEVICE void read_on(Reader* reader, const Inlet inlet, const Task task, bool with_entries) {
  if (reader->at >= reader->end && reader->batch < task.end_batch) {
    const unsigned base = reader->batch * inlet.batch_quads;
    reader->at += base + (reader->run & 0xFFFF) - reader->end;
    reader->end = base + (reader->run >> 16);
    reader->batch += task.stride;
    reader->run = run_in(inlet, task, reader->batch);
  }
  reader->has_quad = reader->at < reader->end;
  if (!reader->has_quad) return;
  reader->quad.records = inlet.records[reader->at];
  if (WIDE) reader->quad.details = inlet.details[reader->at];
  if (with_entries) reader->quad.entries = inlet.entries[reader->at];
  reader->at += task.team;
}
