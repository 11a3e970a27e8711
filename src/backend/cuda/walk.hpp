#pragma once

#include <gpukit/buffer2d.hpp>

#include <gpukit/cuda/driver.hpp>

#include "backend/cuda/modules.hpp"
#include "backend/device.hpp"

namespace flambeau::cuda {

using Histogram = gpukit::TiledView<Cell, backend::tile_bits>;

/// Plays the chaos game into `histogram`.
backend::Tally walk(const backend::Pass& pass, Histogram histogram, Modules& modules, Scratch& scratch,
                    gpukit::cuda::Stream& stream, const gpukit::cuda::CallersContext& callers);

}  // namespace flambeau::cuda
