#pragma once

// From loudness to the levels that tracks follow.

#include <cmath>
#include <map>

#include "sound/spectrum.hpp"

namespace flambeau::sound {

/// What is heard in a band, on a scale of its own.
struct Measure {
  Series values;
  /// No less than this counts as a level of 1, so that noise in an empty band stays near 0.
  float least_peak = 0;
};

/// That of `band`, and those of the bands with names, which cost little more.
std::map<Band, Measure> measures_with(const Recording& recording, const Band& band);

/// From 0 to 1. They go on after the sound, until they have died away.
Series levels_of(const Measure& measure, double attack, double release);

/// A curve with no corners near the values at whole numbers. Within a half of each, it is exactly a parabola.
double smoothed(const auto& value_at, double place) {
  const double nearest = std::round(place), t = place - nearest;
  return (0.5 - t) * (0.5 - t) / 2 * value_at(nearest - 1) + (0.75 - t * t) * value_at(nearest) +
         (0.5 + t) * (0.5 + t) / 2 * value_at(nearest + 1);
}

}  // namespace flambeau::sound
