#pragma once

// What tracks do to a flame. It lies here because they may move the parameters of variations.

#include <span>
#include <vector>

#include "flame/track.hpp"

namespace flambeau {

/// What a track, with any that add to it, does at one time. With a `share` below 1 it does so much of that.
struct Pull {
  const Track* track;
  double value, share = 1;
};

std::vector<Pull> pulls_of(std::span<const Track> tracks, const Instant& now);

/// Values stay within their limits. A zoom that follows seconds goes into the scale, so that it asks for no more
/// samples. Throws an Error for a track that has nothing to move.
Flame pulled(Flame flame, std::span<const Pull> pulls);

/// With its tracks applied at `frame`, and removed.
Flame posed_at(Flame flame, double frame);

/// Throws an Error unless the flame has what the track moves, and the action suits that.
void check_target(const Flame& flame, const Track& track);

}  // namespace flambeau
