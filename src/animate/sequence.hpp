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

/// A flame that is so much of the way from the key with this index to the next, and has made so many turns.
struct Blended {
  Flame flame;
  std::size_t index;
  double share, turns;
};

/// The flame after so many of its own loops, each of `turns` turns.
Blended in_loop(Segments& segments, std::size_t index, double turns, double loops);

/// At a time in which each loop and each transition takes 1.
Blended in_sequence(Segments& segments, const SequenceOptions& options, double time);

/// The loops and transitions of the flames that take any seconds; `options.closed` has added the first flame again.
std::vector<Animation::Stretch> stretches_of(const std::vector<Flame>& flames, const SequenceOptions& options);

}  // namespace flambeau::animate
