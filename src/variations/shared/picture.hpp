#pragma once

#include "expr/texture.hpp"
#include "variations/call.hpp"

namespace flambeau::variations {

/// An image that a formula looks colours up in.
class Picture {
 public:
  /// `pixels` are red, green, blue and alpha, a byte each, in rows from the top. Throws an Error unless they are whole
  /// rows, and at least one.
  Picture(std::span<const std::uint8_t> pixels, int width);

  /// The picture spans 0 to 1 each way, and its edges go on beyond. Colours run from 0 to 1, and are blended in the
  /// graph, since a GPU's own filter would round them otherwise than the CPU.
  Rgb color_at(Real across, Real down) const;

 private:
  Texture texture_;
  int width_, height_;
};

}  // namespace flambeau::variations
