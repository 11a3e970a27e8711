#pragma once

#include "flambeau/flame.hpp"
#include "variations/call.hpp"

namespace flambeau::program {

struct ColoredPoint {
  variations::Point position;
  expr::Real color;
  variations::Mark mark{};
};

/// Records one application of `xform`. Its post affine is left out unless `with_post`.
ColoredPoint apply(const Xform& xform, const ColoredPoint& point, variations::Memory& memory, bool with_post = true);

}  // namespace flambeau::program
