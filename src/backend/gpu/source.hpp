#pragma once

// The text that both back ends put into their kernels, in what CUDA and OpenCL C have in common. It depends on a
// flame's structure and never on its numbers, which go into `words`.
//
// It expects `Words`, with the members `fast`, `staged` and `all`, and `load_word`, which reads through the last.

#include <string>
#include <string_view>
#include <vector>

#include "backend/gpu/shape_plan.hpp"
#include "develop/recipe.hpp"

namespace flambeau::gpu {

struct Source {
  std::string text;
  std::vector<expr::Word> words{};
};

/// A file under src/backend, without the lines by which such files include each other: they are joined in order.
std::string included(std::string_view path);

/// Declares `Real`, `Word` and IS_DOUBLE.
std::string number_types(Precision precision);

/// Declares `Walker`; KEPT_MEMBERS(VISIT), which gives VISIT the number, type and name of each member that lasts from
/// step to step; ROWS, the first staged word; and the routines `start`, `shape_of`, `apply_xform` and `finish`.
/// The last leaves a column and row that count from 1.
Source walk_routines(const program::Program& program, const ShapePlan& plan);

/// Declares `Sample`, SPREADS, CHANNELS, their type `Level`, and the routines `scale`, `clip` and `finish`.
Source develop_routines(const develop::Recipe& recipe);

/// The words as a device reads them.
std::vector<std::byte> packed(std::span<const expr::Word> words, Precision precision);

}  // namespace flambeau::gpu
