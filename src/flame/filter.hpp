#pragma once

#include "flambeau/flame.hpp"

namespace flambeau {

/// Where the shape ends, in units of the radius.
double support(FilterShape shape);

/// How many cells along each side the filter gathers into a pixel.
int cells_under(const Filter& filter, int supersample);

}  // namespace flambeau
