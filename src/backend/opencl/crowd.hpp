#pragma once

#include "backend/device.hpp"
#include "backend/opencl/histogram.hpp"
#include "backend/opencl/programs.hpp"

namespace flambeau::opencl {

/// As `Device::interprets` and `Device::interpret`.
bool interprets(const backend::Pass& pass, const Hardware& hardware);
std::vector<backend::Tally> interpret(std::span<const backend::Member> members, const Histogram& histogram,
                                      Programs& programs, const Queue& queue);

}  // namespace flambeau::opencl
