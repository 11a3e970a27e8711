#pragma once

// Developing goes band by band, which bounds its memory, and piece by piece, which bounds the length of a launch.

#include <cstddef>
#include <vector>

#include "backend/gpu/arguments.hpp"
#include "develop/recipe.hpp"
#include "flambeau/region.hpp"

namespace flambeau::gpu {

/// From the top, for a histogram with so many columns; none is larger than the first. A band has no more than
/// `most_sources` source cells, unless a single row of pixels needs more.
std::vector<Band> divide_picture(const develop::Recipe& recipe, int columns,
                                 std::size_t most_sources = ~std::size_t{0});

/// How many cells a thread of each kernel may have to visit.
struct Visits {
  explicit Visits(const Band& band);

  double scale, spread, filter;
};

/// A piece starts at a multiple of so many columns of threads, so it starts with a block.
inline constexpr int piece_columns = 64;

/// Divides a kernel's threads into launches that are short enough for a desktop's watchdog. Timing them would mislead,
/// because an empty part of a picture costs almost nothing. So the worst is assumed, of the picture and of the device.
std::vector<Region> divide_threads(int columns, int rows, double visits_each, unsigned multiprocessors);

}  // namespace flambeau::gpu
