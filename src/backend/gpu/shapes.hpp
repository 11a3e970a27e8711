#pragma once

// A warp runs every piece of code that any of its walkers has chosen, so as little as can be is left to differ. Xforms
// that differ only in their constants share one piece, a *shape*. What most shapes begin with, such as the affine map,
// and what all end with, is run once for them all.

#include <cstddef>
#include <vector>

#include "program/program.hpp"

namespace flambeau::gpu {

struct Shape {
  std::vector<std::size_t> xforms;
  expr::Code code;
  /// For each constant of `code`, the index of an xform's own. Those of `front` and `back` come first, and are -1 where
  /// this shape has no use for them.
  std::vector<int> sources;
};

/// An xform runs `front`, the code of its shape, and `back`. They pass values on in real slots after the program's.
struct Shapes {
  explicit Shapes(const program::Program& program);

  std::vector<Shape> all;
  expr::Code front, back;
  std::size_t common_constants = 0;
  int slots;
};

}  // namespace flambeau::gpu
