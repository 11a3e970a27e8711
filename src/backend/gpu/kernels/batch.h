// What the orbits of a steered wave leave for echoes. Printed before this file: what `walk_routines` declares.

typedef struct alignas(16) Past {
  Real values[PAST_VALUES];
} Past;

/// For each batch in turn: a row of pasts and of notes for each `note_steps`, and its hits.
typedef struct Legacy {
  IN_GLOBAL Past* pasts;
  IN_GLOBAL Note* notes;
  IN_GLOBAL Hit* hits;
  IN_GLOBAL unsigned* hit_counts;
  Batches batches;
} Legacy;

/// LEGACY initialises one from these.
#define LEGACY_PARAMETERS                                                                       \
  IN_GLOBAL Past *RESTRICT pasts, IN_GLOBAL Note *RESTRICT notes, IN_GLOBAL Hit *RESTRICT hits, \
      IN_GLOBAL unsigned *RESTRICT hit_counts, const Batches batches
#define LEGACY pasts, notes, hits, hit_counts, batches

/// `orbit` counts from the wave's first.
GPUKIT_DEVICE unsigned note_index(const Batches batches, unsigned orbit, int note) {
  const unsigned batch = orbit >> batches.bits;
  return ((batch * (batches.notes - 1) + note) << batches.bits) + orbit;
}

/// Before its `step`.
GPUKIT_DEVICE void take_notes(const Walker* walker, int step, const Legacy legacy) {
  const Batches batches = legacy.batches;
  const int within = (unsigned)step % note_steps;
  const bool is_past = within == phase_of(walker->orbit);
  if (within != 0 && !is_past) return;
  const unsigned index = note_index(batches, walker->orbit - batches.first_orbit, step / note_steps);
  if (within == 0) {
    legacy.notes[index].xform = (unsigned short)walker->xform;
    legacy.notes[index].signs = walker->signs;
  }
  if (!is_past) return;
  legacy.notes[index].shelf = (unsigned short)shelf_number(walker->xform, walker->signs);
  Past past;
#define LEAVE(value, member) past.values[value] = walker->member;
  PAST_MEMBERS(LEAVE)
  legacy.pasts[index] = past;
}

GPUKIT_DEVICE bool is_chosen(const Batches batches, unsigned orbit) {
  return orbit - batches.first_orbit >= batches.first_chosen && orbit - batches.first_orbit < batches.end_chosen;
}

/// After its `step`. Says whether the sample is left to be plotted as it is.
GPUKIT_DEVICE bool take_hit(const Walker* walker, int step, const Legacy legacy) {
  const Batches batches = legacy.batches;
  if (walker->second_cargo != 0 && step >= batches.fuse) {
    const unsigned batch = (walker->orbit - batches.first_orbit) >> batches.bits;
    const unsigned place = atomic_inc(legacy.hit_counts + batch);
    const Hit hit = {(unsigned)walker->orbit, walker->counter - 1U,   step, walker->column, walker->row, walker->shade,
                     walker->detail,          (unsigned)walker->signs};
    if (place < batches.room) {
      legacy.hits[batch * batches.room + place] = hit;
      return false;
    }
  }
  return is_chosen(batches, walker->orbit);
}
