#pragma once

// Programs whose samples in the frame are echoed. docs/sooner.md has the mathematics.

#include <vector>

#include "program/program.hpp"

namespace flambeau::program {

/// Any guide gives the same picture in the end; a good one gives it sooner.
struct Guide {
  /// The frame is divided into so many rows and columns of patches.
  static constexpr int side = 32, patches = side * side;

  /// Of a cell in the frame.
  int patch_at(int column, int row) const;

  Region frame;                  ///< In cells, as `slot` counts them.
  std::vector<float> chances;    ///< For each patch, that a sample there is a hit,
  std::vector<float> appetites;  ///< and how much the picture gains by it. The usual is 1.
  film::Tuning tuning{};
  double hit_share = 0;  ///< Roughly, of all steps.
};

/// The same orbits, with an `Echoing`. They plot `length` steps after their `fuse`.
Program steered(const Program& plain, const Guide& guide, std::int64_t length, int fuse);

/// An xform and `Echoing::carry_on` in one.
expr::Routine onward(const Program& steered, std::size_t xform);

}  // namespace flambeau::program
