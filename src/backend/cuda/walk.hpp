#pragma once

#include <gpukit/buffer2d.hpp>

#include "backend/cuda/modules.hpp"
#include "backend/device.hpp"

namespace flambeau::cuda {

using Histogram = gpukit::TiledView<Cell, backend::tile_bits>;

/// Plays the chaos game into `histogram`. `log_memory` is working memory, kept by the caller for the next pass.
backend::Tally walk(const backend::Pass& pass, Histogram histogram, Modules& modules,
                    gpukit::cuda::Buffer<std::byte>& log_memory, gpukit::cuda::Stream& stream);

}  // namespace flambeau::cuda
