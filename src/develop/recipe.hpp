#pragma once

// How a histogram becomes a picture, for any back end to follow:
//
//   1. `scale` each cell.
//   2. If there are `spreads`, spread each cell's light over its neighbours.
//   3. With early clip, `clip` each cell.
//   4. Filter the cells into pixels with `taps`, down and then across.
//   5. `finish` each pixel.

#include <optional>
#include <vector>

#include "develop/estimator.hpp"
#include "expr/routine.hpp"
#include "flambeau/flame.hpp"
#include "flambeau/image.hpp"
#include "flambeau/region.hpp"

namespace flambeau::develop {

/// Every routine takes and gives the first four, as reals; but `finish` gives a pixel's channels, which are whole
/// numbers unless they are linear. From `clip` on, `hits` is alpha.
namespace slot {
enum : int {
  red,
  green,
  blue,
  hits,
  nearby_hits,  ///< To `scale`, if there are spreads: the sum over the cells within supersample / 2.
  level,        ///< From `scale`: which of the spreads applies,
  radius2,      ///< and its size. Its gain is already in the light.
  count,
};
}  // namespace slot

/// How many cells beyond a pixel's own can change it.
int margin(const Flame& flame);
double cells_per_unit(const Flame& flame);

inline Region whole_picture(const Flame& flame) { return {0, 0, flame.width, flame.height}; }
/// The cells of these pixels, and a margin.
Region window_around(Region pixels, int supersample, int margin);
Region window_of(const Flame& flame);

/// What went into a histogram.
struct Exposure {
  double iterations = 1;
  double unit_hit = 1;  ///< What one sample adds to a cell's hits.
  bool operator==(const Exposure&) const = default;
};

struct Recipe {
  /// For the whole picture, from a histogram of `window_of(flame)`.
  Recipe(const Flame& flame, const Exposure& exposure, PixelFormat pixel_format = {});
  /// For these pixels instead, from a histogram of `window`, which must hold their margin.
  void aim(Region pixels, Region window);
  /// With room for the pixels.
  Image blank_image() const;

  PixelFormat format;
  int width = 0, height = 0, supersample;
  std::vector<Spread> spreads;
  int reach;
  std::vector<float> taps;
  int first_column = 0, first_row = 0;  ///< Of the first cell that the first pixel reads.

  expr::Routine scale;
  std::optional<expr::Routine> clip;
  expr::Routine finish;
  std::vector<expr::Word> tables;
};

}  // namespace flambeau::develop
