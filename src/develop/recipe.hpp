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

namespace flambeau::develop {

/// Every routine takes and gives the first four, as reals; but `finish` gives three whole numbers from 0 to 255.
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

/// The histogram that a flame needs: its picture, supersampled, within a margin for the filters.
struct Extent {
  explicit Extent(const Flame& flame);

  int margin, columns, rows;
  double cells_per_unit;
};

/// What went into a histogram.
struct Exposure {
  double iterations = 1;
  double unit_hit = 1;  ///< What one sample adds to a cell's hits.
};

struct Recipe {
  Recipe(const Flame& flame, const Exposure& exposure);

  int width, height, supersample;
  std::vector<Spread> spreads;
  int reach;
  std::vector<float> taps;
  int first_tap;  ///< The column and row of the first cell that the first pixel reads.

  expr::Routine scale;
  std::optional<expr::Routine> clip;
  expr::Routine finish;
  std::vector<expr::Word> tables;
};

}  // namespace flambeau::develop
