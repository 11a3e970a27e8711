#pragma once

#include <gpukit/cuda/driver.hpp>

#include "backend/cuda/walk.hpp"

namespace flambeau::cuda {

/// As `Device::interpret`.
std::vector<backend::Tally> interpret(std::span<const backend::Member> members, Histogram histogram, Modules& modules,
                                      gpukit::cuda::Stream& stream, const gpukit::cuda::CallersContext& callers);

}  // namespace flambeau::cuda
