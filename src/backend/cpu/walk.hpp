#pragma once

#include "backend/cpu/plotter.hpp"
#include "backend/device.hpp"

namespace flambeau::cpu {

/// Plays the chaos game into `histogram`.
backend::Tally walk(const backend::Pass& pass, Histogram histogram, int threads);

}  // namespace flambeau::cpu
