#pragma once

#include "backend/cpu/plotter.hpp"
#include "backend/cpu/records.hpp"

namespace flambeau::cpu {

/// Plots records of the kind `nearest` straight into the histogram, which other threads may be raising too. `cargo` has
/// their two other words, and `scratch` room for a word of each.
backend::Tally keep_nearest(const Samples& samples, std::array<const std::int32_t*, 2> cargo, Histogram histogram,
                            std::uint32_t* scratch);

}  // namespace flambeau::cpu
