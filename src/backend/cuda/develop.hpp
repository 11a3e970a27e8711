#pragma once

#include "backend/cuda/walk.hpp"

namespace flambeau::cuda {

/// Queues the copying of a band's `bytes` of pixels to their `place` in the picture.
using TakeBand = std::function<void(const Buffer<std::uint8_t>& band, std::size_t bytes, std::size_t place)>;

/// Returns once every band has been copied.
void develop(const develop::Recipe& recipe, Histogram histogram, Modules& modules, Scratch& scratch,
             gpukit::cuda::Stream& stream, const TakeBand& take);

}  // namespace flambeau::cuda
