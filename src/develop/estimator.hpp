#pragma once

// Density estimation: the fewer hits there are around a cell, the wider its light is spread.

#include <vector>

#include "expr/value.hpp"
#include "flambeau/flame.hpp"

namespace flambeau::develop {

/// A cell gives exp(-falloff d² / radius2) of its light to each cell at a distance d with d² < radius2.
struct Spread {
  static constexpr float falloff = 4.5F;
  float radius2 = 1;
  float gain = 1;  ///< What the light is multiplied by first.
};

/// One for each level of density, widest first. Empty if the estimator is off.
std::vector<Spread> spreads(const Estimator& estimator, int supersample);

/// Records the level for `hits` in the square of cells within supersample / 2 of a cell. It may be past the last.
expr::Int density_level(const Estimator& estimator, int supersample, expr::Real hits);

}  // namespace flambeau::develop
