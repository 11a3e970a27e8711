#pragma once

// The routines that are printed into kernels, in what CUDA and OpenCL C have in common. It depends on a
// flame's structure and never on its numbers, which go into `words`.
//
// It expects `Words`, with the members `fast`, `staged` and `all`, `load_word`, which reads through the
// last, and `fetch_texel`.

#include <string>
#include <vector>

#include "backend/gpu/walk_plan.hpp"
#include "develop/recipe.hpp"

namespace flambeau::gpu {

struct Source {
  std::string text;
  std::vector<expr::Word> words{};
};

/// Declares `Walker`; KEPT_MEMBERS(VISIT), which gives VISIT the number, type and name of each member that lasts from
/// step to step; ROWS, the first staged word; and the routines `start`, `cue_of`, `apply_xform` and `finish`.
/// The last leaves a column and row that count from 1. For a steered program there are also `recall`, `carry_on`, and
/// PAST_MEMBERS(VISIT), which gives the number and name of each of the PAST_VALUES.
Source walk_routines(const program::Program& program, const WalkPlan& plan);

/// Declares SPREADS, MAPS, CHANNELS, their type `Level`, and the routines `scale`, `apply_map` and `finish` on a
/// `Sample`.
Source develop_routines(const develop::Recipe& recipe);

/// The words as a device reads them.
std::vector<std::byte> packed(std::span<const expr::Word> words, Precision precision);

}  // namespace flambeau::gpu
