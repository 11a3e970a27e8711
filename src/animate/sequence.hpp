#pragma once

#include <cmath>
#include <vector>

#include "animate/segments.hpp"
#include "flambeau/animation.hpp"

namespace flambeau::animate {

/// From 0 up to but not including `period`.
inline double wrapped(double time, double period) {
  const double rest = std::fmod(time, period), positive = rest < 0 ? rest + period : rest;
  return positive < period ? positive : 0;
}

/// The flame after so many of its own loops, each of `turns` turns.
Flame in_loop(Segments& segments, std::size_t index, double turns, double loops, const Timing& timing);

/// At a time in which each loop and each transition takes 1.
Flame in_sequence(Segments& segments, const SequenceOptions& options, double time, const Timing& timing);

/// The loops and transitions of the flames that take any seconds; `options.closed` has added the first flame again.
std::vector<Animation::Stretch> stretches_of(const std::vector<Flame>& flames, const SequenceOptions& options);

}  // namespace flambeau::animate
