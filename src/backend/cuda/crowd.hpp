#pragma once

#include "backend/cuda/walk.hpp"

namespace flambeau::cuda {

/// As `Device::interpret`.
std::vector<backend::Tally> interpret(std::span<const backend::Member> members, Histogram histogram, Modules& modules,
                                      gpukit::cuda::Stream& stream);

}  // namespace flambeau::cuda
