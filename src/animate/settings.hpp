#pragma once

// All of a flame but its layers.

#include <span>

#include "animate/mixture.hpp"
#include "flambeau/flame.hpp"

namespace flambeau::animate {

/// Gives the keys' tone curves the same points, and all keys the conventions of the key `first` that shape a kernel.
void align_settings(std::span<Flame> keys, std::size_t first);

/// Replaces the numbers in `result`. Its choices, such as the filter's shape, stay.
void blend_flames(std::span<const Flame> keys, const Mixture& mixture, Flame& result);

}  // namespace flambeau::animate
