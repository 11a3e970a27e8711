#pragma once

#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau::develop {

/// The weights of the cells along one side of a pixel's filter. They sum to 1, and their middle is the pixel's.
std::vector<float> filter_taps(const Filter& filter, int supersample);

}  // namespace flambeau::develop
