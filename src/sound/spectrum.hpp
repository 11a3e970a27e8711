#pragma once

#include <span>
#include <vector>

#include "flame/band.hpp"
#include "sound/recording.hpp"

namespace flambeau::sound {

/// A sound is measured at even steps, the first at its start.
inline constexpr int steps_per_second = 100;
/// A value for each step.
using Series = std::vector<float>;

/// The root mean square within each band, as a share of full scale. The window is centred on its step, so it adds no
/// delay.
std::vector<Series> loudness_in(const Recording& recording, std::span<const Band> bands);

}  // namespace flambeau::sound
