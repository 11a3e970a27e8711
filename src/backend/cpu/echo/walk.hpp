#pragma once

#include "backend/cpu/plotter.hpp"

namespace flambeau::cpu {

/// As `walk`, for a steered pass with some orbits.
backend::Tally walk_with_echoes(const backend::Pass& pass, Histogram histogram, int threads);

}  // namespace flambeau::cpu
