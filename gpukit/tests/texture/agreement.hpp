// The documented agreement between the CPU sampler and the hardware.
#pragma once

#include <string>

#include "texture/samplers.hpp"

namespace gpukit::test {

/// How far the level that gradients choose may differ, in 256ths of a level.
inline constexpr int lod_tolerance = 3;

/// Describes the first of `hardware` that is out of bounds, or is empty. Results must have the CPU's very bits; with
/// gradients over a mip chain, those of an explicit level within the tolerance. Only a linear blend of two levels or
/// slices, of floats or of sRGB, may be off in its last place.
std::string disagreement(const Case& c, std::span<const Query> queries, std::span<const Result> hardware);

}  // namespace gpukit::test
