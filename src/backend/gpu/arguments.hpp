#pragma once

// What the host passes to the kernels of either back end. It is both C++ and OpenCL C, so it holds no pointers.

#include "film/echo.hpp"

#ifdef __cplusplus
namespace flambeau::gpu {

using backend::Int64;
using backend::Tuning;
using backend::Uint64;
#endif

/// So much of a program's words goes where constants are cheapest to read.
FLAMBEAU_CONSTANT unsigned fast_word_bytes = 3584;

#ifdef __cplusplus
struct alignas(8) FastWords {
  unsigned char bytes[fast_word_bytes];
};
#endif

/// A histogram's layout.
typedef struct Grid {
  unsigned columns, rows, tile_columns;
  unsigned slab_cells;  ///< In each of its buffers but the last that is used. No bin lies across two.
} Grid;

typedef struct alignas(8) PackedLight {
  unsigned red_green, blue_hits;
} PackedLight;

/// One launch moves some blocks of a wave of orbits by so many steps. If it is stopped by a full log, it is launched
/// again and `resumes`.
typedef struct Stretch {
  Uint64 seed, first_orbit;
  int steps, end_step;  ///< The second counts from the start of the fuse.
  unsigned orbits, first_block, blocks, wave_blocks;
  unsigned char starts, resumes, is_fuse;
} Stretch;

/// A wave of steered orbits, in batches of 2^`bits`.
typedef struct Batches {
  Uint64 seed;
  unsigned first_orbit, orbits;
  unsigned first_chosen, end_chosen;  ///< From the first. The others plot nothing.
  int bits, extra_bits;
  int fuse, steps;       ///< The second counts the first.
  unsigned notes, room;  ///< For each orbit, and for each batch's hits.
  Tuning tuning;
} Batches;

/// What a steered orbit notes besides a past.
typedef struct Note {
  unsigned signs;
  unsigned short xform;  ///< Both are of the note's first step.
  unsigned short shelf;  ///< The past's `shelf_number`.
} Note;

/// While they are regrouped, walkers count themselves into so many queues.
FLAMBEAU_CONSTANT unsigned queues = 32;

/// What a walker reads first of the xform that it has chosen. Unless walkers are regrouped, it waits for a turn whose
/// number has none of the mask's bits. If they are, those bits of its thread's number choose among the shape's queues.
FLAMBEAU_FUNCTION unsigned make_cue(unsigned shape, unsigned first_queue, unsigned mask) {
  return shape << 16 | first_queue << 8 | mask;
}
FLAMBEAU_FUNCTION unsigned shape_of(unsigned cue) { return cue >> 16; }
FLAMBEAU_FUNCTION unsigned first_queue_of(unsigned cue) { return cue >> 8 & 255; }
FLAMBEAU_FUNCTION unsigned mask_of(unsigned cue) { return cue & 255; }

/// One block's share of sorting or adding: the runs of one pocket, in one of so many `parts` of its batches.
typedef struct alignas(16) Task {
  unsigned pocket, first_batch, end_batch, parts;
  unsigned team, stride;  ///< How many threads share a run, which is a power of two, and how far on their next one is.
  /// The bin to add to. Or the first batch of the district in the second log, and how many it may take.
  unsigned target, room;
} Task;

/// The interpreter's blocks, and the registers of each thread. The first registers are the program's slots.
FLAMBEAU_CONSTANT unsigned crowd_threads = 64, crowd_registers = 64;

/// One instruction of the interpreter. An operand below `crowd_registers` is a register, and any other a word.
typedef struct alignas(8) Order {
  unsigned char action, result;
  unsigned short a, b, c;
} Order;

/// Actions that do not just compute. Those that do are numbered from `first_operation`.
enum { action_stop, action_copy, action_draw, action_look_up, action_skip_unless, action_repeat_if, first_operation };

/// A block's orbits, all of one program.
typedef struct Troop {
  Uint64 seed, first_orbit;
  unsigned orbits, member;
  int fuse, length;
  unsigned paints;  ///< Whether its samples have colours of their own.
  unsigned slots;   ///< The registers that an orbit takes from one step to the next.
  /// Where its program starts in each array. `entries` says where `start`, `finish` and each xform begin in `orders`.
  unsigned orders, entries, words, tables, lights;
  /// Its window: the first cell as the program counts, the size, and the row of the histogram that it starts in.
  unsigned first_column, first_row, columns, rows, top;
} Troop;

/// One launch moves some troops, a block each, through some steps. These count from the start of the fuse.
typedef struct March {
  unsigned first_troop, troops;
  int first_step, end_step;
} March;

typedef struct alignas(16) Light {
  float red, green, blue, hits;
} Light;

/// A band of a picture and the rows of cells that it needs. Sources are the cells whose light can reach those.
typedef struct Band {
  int first_source, source_rows, first_row, rows, pixel_rows;
  int map_margin;  ///< So many of the `rows` at the top and at the bottom are only there to be read as sheets.
  int width, supersample, reach, tap_count, first_tap;
  int left, top;  ///< Of the histogram, in the picture.
  float falloff;
} Band;

/// The threads that one launch is for, among all those of a step.
typedef struct Piece {
  int left, top, right, bottom;
} Piece;

/// Neighbouring threads spread light onto a patch of cells.
FLAMBEAU_CONSTANT int patch_columns = 8, patch_rows = 4;
/// Without warps, density estimation passes over so many sources of a row at once, where none reaches far enough.
FLAMBEAU_CONSTANT int segment_cells = 8;

#ifdef __cplusplus
}  // namespace flambeau::gpu
#endif
