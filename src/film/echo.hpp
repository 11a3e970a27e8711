#pragma once

// How far back an echo goes, and for how long it is played. docs/sooner.md has the mathematics. Nothing here may depend
// on where the hit itself fell. It is C++, CUDA and OpenCL C.

#include "film/samples.hpp"

#ifdef __cplusplus
namespace flambeau::film {
#endif

/// A batch notes each orbit's next xform once in so many steps, and its whole state as often.
FLAMBEAU_CONSTANT int note_steps = 16;
/// The most moves that an echo repeats. They lie within `note_steps` notes.
FLAMBEAU_CONSTANT int deepest = 240;
/// The appetite of a part of the picture with the usual brightness.
FLAMBEAU_CONSTANT int usual_appetite = 512;

/// The first step before which an orbit notes its state. An orbit's early steps can show, so none may be favoured.
FLAMBEAU_FUNCTION int phase_of(unsigned orbit) { return (int)(orbit % note_steps); }

/// An orbit's *signs* hold the quadrants that it was in lately, `note_steps` of them, the present one lowest.
FLAMBEAU_CONSTANT unsigned quadrants = 4;

/// Pasts are sorted by the `xform` that follows them, and then by their quadrant.
FLAMBEAU_FUNCTION unsigned shelf_number(int xform, int signs) {
  return xform * quadrants + (unsigned)signs % quadrants;
}

/// A sample that is to be echoed.
typedef struct Hit {
  unsigned orbit, counter;  ///< What its step's draws were made from.
  int step;                 ///< The fuse counts.
  int column, row, shade, detail;
  unsigned signs;  ///< After its step.
} Hit;

/// The note that `quadrant_before` needs.
FLAMBEAU_FUNCTION int note_before(const Hit hit, int depth) {
  return (hit.step + (depth < note_steps ? 0 : note_steps - depth)) / note_steps;
}

/// Where the hit's orbit was before its last `depth` moves.
FLAMBEAU_FUNCTION unsigned quadrant_before(const Hit hit, int depth, unsigned noted_signs) {
  if (depth < note_steps) return (hit.signs >> 2 * depth) % quadrants;
  return (noted_signs >> 2 * (note_before(hit, depth) * note_steps + depth - 1 - hit.step)) % quadrants;
}

FLAMBEAU_FUNCTION Uint64 seed_of(const Hit hit, Uint64 seed) {
  return stream_start(seed, (Uint64)hit.orbit << 32 | hit.counter);
}

/// Any gives the same picture in the end. Rarities are in bits, and work is in steps.
typedef struct Tuning {
  float first_probe;  ///< The rarity of the fewest moves that are worth trying.
  float disclosure;   ///< How many bits of a draw are kept for each bit of rarity before it.
  float most_probing, most_work;
  float budget;     ///< The work times the landings, at the usual appetite.
  float most_hits;  ///< That a batch is likely to have.
  /// Whether a settled echo takes only pasts in the quadrant that its hit's was in. Some flames never forget that.
  int keeps_quadrant;
} Tuning;

/// For a batch with so many hits, which a pilot may not have foreseen. It then takes no longer.
FLAMBEAU_FUNCTION Tuning tuning_for(Tuning tuning, unsigned hits) {
  const float share = (float)hits > tuning.most_hits ? tuning.most_hits / (float)hits : 1;
  tuning.most_probing *= share;
  tuning.most_work *= share;
  tuning.budget *= share * share;
  return tuning;
}

typedef struct Echo {
  int depth;
  bool is_from_start;  ///< Its moves are all that the orbit has made.
  bool is_settled;     ///< Its depth is found. `landings` and `work` then count anew.
  float rarity, next_probe;
  float yield;     ///< The shares of its probes that landed, added up as they fade.
  float appetite;  ///< A sum over the landings, and once it is settled their mean.
  unsigned landings, work;
} Echo;

FLAMBEAU_FUNCTION Echo begin_echo(const Tuning tuning) {
  const Echo echo = {0, false, false, 0, tuning.first_probe, 0, 0, 0, 0};
  return echo;
}

FLAMBEAU_FUNCTION bool goes_deeper(const Echo echo) {
  return !echo.is_settled && !echo.is_from_start && echo.depth < deepest &&
         (echo.depth == 0 || echo.rarity < echo.next_probe);
}

/// With one more move, of this rarity, if the orbit had made one.
FLAMBEAU_FUNCTION Echo deepened(Echo echo, const Hit hit, float rarity) {
  echo.is_from_start = echo.depth > hit.step;
  if (echo.is_from_start) return echo;
  ++echo.depth;
  echo.rarity += rarity;
  return echo;
}

/// The low bits of a draw that each repetition draws afresh, after moves of this rarity. An early draw has little
/// effect on where the sample falls, and a late one must be kept if it is to fall in the frame.
FLAMBEAU_FUNCTION unsigned fresh_bits(const Tuning tuning, float rarity) {
  const float kept = 1 + tuning.disclosure * rarity;
  return kept < 32 ? 0xFFFFFFFFU >> (int)kept : 0;
}

/// After so many `lanes` have repeated its moves.
FLAMBEAU_FUNCTION Echo after_round(Echo echo, const Tuning tuning, unsigned lanes, unsigned landings,
                                   unsigned appetites) {
  echo.landings += landings;
  echo.work += lanes * (echo.depth + 1);
  if (echo.is_settled) return echo;
  echo.appetite += (float)appetites / usual_appetite;
  echo.yield = 0.9F * echo.yield + (float)landings / (float)lanes;
  echo.next_probe = echo.rarity + 1.25F;
  // A few landings miss the dimmest parts, and moves that seldom land mostly lead to those.
  const float appetite = echo.landings > 0 ? (echo.appetite + 10) / (float)(echo.landings + 1) : 300;
  // More moves land more often, but within fewer pixels. A dim part gets the work for a low yield, and needs the
  // spread. The hit's quadrant will raise the yield.
  const float squared = echo.yield * echo.yield;
  const float enough = tuning.keeps_quadrant != 0 ? 0.01F : 0.1F;
  const bool is_enough = squared * squared * (appetite < 0.5F ? 0.5F : appetite) >= enough;
  if (!is_enough && goes_deeper(echo) && (float)echo.work < tuning.most_probing) return echo;
  echo.is_settled = true;
  echo.appetite = appetite;
  echo.landings = echo.work = 0;
  return echo;
}

/// The square of the share that has been played. It ends when one more landing would not repay its work.
FLAMBEAU_FUNCTION float squared_progress(const Echo echo, const Tuning tuning) {
  if (!echo.is_settled) return 0;
  const float spent = ((float)echo.landings + 4) * (float)echo.work / (tuning.budget * echo.appetite);
  return spent < 1 && (float)echo.work < tuning.most_work ? spent : 1;
}

FLAMBEAU_CONSTANT int share_bits = 22, dither_bits = 32 - shade_bits;

/// What a sample adds to a channel. Its `weight` has been multiplied by its share, which has `share_bits` after the
/// point.
/// A faint one may come to less than 1, so it is rounded by a random `dither`. With 0, a whole one adds as a plain one.
FLAMBEAU_FUNCTION Uint64 shared_amount(unsigned light, Uint64 weight, unsigned dither) {
  return (light * weight + (dither << (share_bits + 8 - dither_bits))) >> (share_bits + 8);
}

#ifdef __cplusplus
}  // namespace flambeau::film
#endif
