// Plays echoes, one to a block. Printed before this file: THREADS, XFORMS, STAGED_WORDS, what `walk_routines` declares,
// and shelve.h.

typedef struct Landing {
  unsigned cell, shade, detail;  ///< The shade has its dither above it.
} Landing;

/// When so many have landed, they share the weight of the part of the echo that has been played.
#define MOST_HELD 192

typedef struct alignas(16) Stage {
  Word staged[STAGED_WORDS > 0 ? STAGED_WORDS : 1];
  unsigned short recalled[note_steps * note_steps];  ///< The xforms of the steps up to the end of the hit's note.
  float rarities[deepest];                           ///< Of the moves, the latest first.
  Landing held[MOST_HELD + THREADS];                 ///< Those that lie in the histogram.
  unsigned held_count, landings, appetites;
} Stage;

/// Of `Stage::recalled`.
GPUKIT_DEVICE int place_of(const Hit hit) { return (note_steps - 1) * note_steps + hit.step % note_steps; }

GPUKIT_DEVICE Note note_of(const Hit hit, int note, const Legacy legacy) {
  return legacy.notes[note_index(legacy.batches, hit.orbit - legacy.batches.first_orbit, note)];
}

/// Each thread goes on from one note.
GPUKIT_DEVICE void recall_moves(IN_LOCAL Stage* stage, const Hit hit, const Words words, const Legacy legacy) {
  for (int lane = thread_index(); lane < note_steps; lane += THREADS) {
    const int note = max(hit.step / note_steps - (note_steps - 1) + lane, 0);
    Walker walker = {{0}};
    walker.orbit = hit.orbit;
    walker.counter = hit.counter - hit.step + note * note_steps;
    walker.xform = note_of(hit, note, legacy).xform;
#pragma unroll 1
    for (int step = 0; step < note_steps; ++step) {
      stage->recalled[lane * note_steps + step] = (unsigned short)walker.xform;
      recall(&walker, words);
    }
  }
}

/// A choice between 64-bit offsets here made NVRTC 13 read a register too early, so the row is multiplied instead.
GPUKIT_DEVICE void rate_moves(IN_LOCAL Stage* stage, const Hit hit, IN_GLOBAL const float* rarities) {
  for (unsigned back = thread_index(); back < deepest; back += THREADS) {
    const unsigned place = place_of(hit) - back, has_next = HAS_XAOS ? min(back, 1U) : 0;
    const unsigned row = has_next * (stage->recalled[place + has_next] + 1U);
    stage->rarities[back] = rarities[row * XFORMS + stage->recalled[place]];
  }
}

GPUKIT_DEVICE unsigned draw_below(Walker* walker, unsigned end) {
  return (unsigned)((Uint64)(unsigned)draw_bits(&walker->stream) * end >> 32);
}

/// The pasts that an echo draws from.
typedef struct Shelf {
  IN_GLOBAL const Past* pasts;  ///< Its batch's.
  IN_GLOBAL const unsigned* places;
  unsigned size;
} Shelf;

GPUKIT_DEVICE Shelf shelf_for(IN_LOCAL const Stage* stage, const Hit hit, const Echo echo, const Legacy legacy,
                              IN_GLOBAL const unsigned* shelved, IN_GLOBAL const unsigned* shelf_starts) {
  const Batches batches = legacy.batches;
  const unsigned batch = (hit.orbit - batches.first_orbit) >> batches.bits;
  unsigned first = batch * (SHELVES + 1), count = quadrants;
  if (HAS_XAOS) first += stage->recalled[place_of(hit) + 1 - echo.depth] * quadrants;
  if (echo.is_settled && batches.tuning.keeps_quadrant != 0) {
    first += quadrant_before(hit, echo.depth, note_of(hit, note_before(hit, echo.depth), legacy).signs);
    count = 1;
  }
  const unsigned origin = note_index(batches, batch << batches.bits, 0), start = shelf_starts[first];
  const Shelf shelf = {legacy.pasts + origin, shelved + origin + start, shelf_starts[first + count] - start};
  return shelf;
}

/// Says whether there was one, and its orbit plots the step `depth` moves on.
GPUKIT_DEVICE bool take_past(Walker* walker, const Shelf shelf, int depth, const Batches batches) {
  if (shelf.size == 0) return false;
  const unsigned place = shelf.places[draw_below(walker, shelf.size)];
  const Past past = shelf.pasts[place];
#define INHERIT(value, member) walker->member = past.values[value];
  PAST_MEMBERS(INHERIT)
  const int step = age_of(place, batches) + depth - 1;
  return step >= batches.fuse && step < batches.steps;
}

/// Says whether it landed.
GPUKIT_DEVICE bool repeat_moves(Walker* walker, IN_LOCAL const Stage* stage, const Hit hit, const Echo echo,
                                const Tuning tuning, const Words words, const Shelf shelf, const Batches batches) {
  if (echo.is_from_start) {
    walker->xform = hit.orbit;
    start(walker, words);
  } else if (!take_past(walker, shelf, echo.depth, batches)) {
    return false;
  }
  walker->counter = hit.counter + 1 - echo.depth;
  walker->key = draw_bits(&walker->stream);
  float rarity = 0;
#pragma unroll 1
  for (int back = echo.depth - 1;; --back) {
    walker->xform = stage->recalled[place_of(hit) - back];
    walker->fresh = fresh_bits(tuning, rarity);
    apply_xform(walker, words);
    rarity += stage->rarities[back];
    if (back == 0) break;
    carry_on(walker, words);
  }
  walker->fresh = fresh_bits(tuning, rarity);
  finish(walker, words);
  return walker->second_cargo > 0;
}

GPUKIT_DEVICE void hold(IN_LOCAL Stage* stage, const Grid grid, int column, int row, int shade, int detail,
                        unsigned dither) {
  if (!contains(grid, column - 1U, row - 1U)) return;
  const Landing landing = {cell_index(grid, column - 1U, row - 1U), dither >> shade_bits << shade_bits | shade,
                           (unsigned)detail};
  stage->held[atomic_add(&stage->held_count, 1U)] = landing;
}

/// Neighbouring threads take the channels of one cell, which makes one transaction of them.
GPUKIT_DEVICE void sprinkle(IN_LOCAL const Stage* stage, Uint64 share, const Histogram histogram,
                            IN_GLOBAL const PackedLight* lights) {
  for (unsigned i = thread_index(); i < 4 * stage->held_count; i += THREADS) {
    const Landing landing = stage->held[i / 4];
    const PackedLight plain = lights[light_of(landing.shade)], light = WIDE ? painted(plain, landing.detail) : plain;
    add_to_total(
        &cell_at(histogram, landing.cell)->channels[i % 4],
        shared_amount(channel_of(light, i % 4), weight_of(landing.shade) * share, landing.shade >> shade_bits));
  }
}

/// Each batch has so many blocks, whether or not it has the hits for them.
KERNEL_OF(THREADS)
void play_echoes(CANVAS_PARAMETERS, WORDS_PARAMETERS, LEGACY_PARAMETERS, SHELF_PARAMETERS,
                 IN_GLOBAL const float* RESTRICT rarities, IN_GLOBAL Tally* tally, unsigned first_block,
                 unsigned batch_blocks) {
  BLOCK_LOCAL Stage shared_stage;
  IN_LOCAL Stage* const stage = &shared_stage;
  const unsigned block = first_block + block_index(), batch = block / batch_blocks;
  const unsigned all_hits = hit_counts[batch];
  if (block % batch_blocks >= all_hits) return;
  const Hit hit = hits[batch * batches.room + block % batch_blocks];
  if (!is_chosen(batches, hit.orbit)) return;
  const Histogram histogram = {HISTOGRAM};
  if (all_hits > batches.room) {
    if (thread_index() > 0 || !contains(grid, hit.column - 1U, hit.row - 1U)) return;
    plot_directly(cell_at(histogram, cell_index(grid, hit.column - 1U, hit.row - 1U)), lights[light_of(hit.shade)],
                  weight_of(hit.shade) << batches.extra_bits, hit.detail, WIDE);
    add_to_total(&tally->plotted, 1);
    return;
  }
  const Tuning tuning = tuning_for(batches.tuning, all_hits);
  const Words words = {WORDS(stage->staged)};
  const Legacy legacy = {LEGACY};
  if (thread_index() == 0) stage->held_count = stage->landings = stage->appetites = 0;
  for (int i = thread_index(); i < STAGED_WORDS; i += THREADS) stage->staged[i] = all_words[ROWS + i];
  sync_block();
  recall_moves(stage, hit, words, legacy);
  sync_block();
  rate_moves(stage, hit, rarities);
  sync_block();

  Walker walker = {{0}};
  const Uint64 bits = stream_start(seed_of(hit, batches.seed), thread_index());
  walker.stream.first = (unsigned)bits;
  walker.stream.second = (unsigned)(bits >> 32);
  walker.orbit = hit.orbit;
  Echo echo = begin_echo(tuning);
  Shelf shelf = {0};
  unsigned landings = 0, appetites = 0, paid_landings = 0;
  for (float paid = 0; paid < 1;) {
    if (!echo.is_settled || echo.work == 0) {
      while (goes_deeper(echo)) echo = deepened(echo, hit, stage->rarities[echo.depth]);
      shelf = shelf_for(stage, hit, echo, legacy, shelved, shelf_starts);
    }
    if (repeat_moves(&walker, stage, hit, echo, tuning, words, shelf, batches)) {
      atomic_add(&stage->landings, 1U);
      if (echo.is_settled) {
        hold(stage, histogram.grid, walker.column, walker.row, walker.shade, walker.detail, draw_bits(&walker.stream));
      } else {
        atomic_add(&stage->appetites, (unsigned)walker.second_cargo);
      }
    }
    sync_block();
    echo = after_round(echo, tuning, THREADS, stage->landings - landings, stage->appetites - appetites);
    landings = stage->landings;
    appetites = stage->appetites;
    const float squared = squared_progress(echo, tuning);
    const bool is_over = squared >= 1,
               pays = is_over || (echo.is_settled && echo.landings - paid_landings >= MOST_HELD);
    if (is_over && thread_index() == 0)
      hold(stage, histogram.grid, hit.column, hit.row, hit.shade, hit.detail, draw_bits(&walker.stream));
    sync_block();
    if (!pays) continue;
    const float played = is_over ? 1 : min(quick_sqrt(squared), 0.999F);
    const float whole = (float)((Uint64)1 << (share_bits + batches.extra_bits));
    const float share = whole * (played - paid) / (echo.landings - paid_landings + is_over);
    const float dither = (float)(stream_start(hit.counter, echo.landings) >> 40) * 0x1p-24F;
    sprinkle(stage, (Uint64)(share + dither), histogram, lights);
    paid = played;
    paid_landings = echo.landings;
    sync_block();
    if (thread_index() == 0) {
      add_to_total(&tally->plotted, stage->held_count);
      stage->held_count = 0;
    }
    sync_block();
  }
}
