#pragma once

// What tracks do to a flame. It lies here because they may move the parameters of variations.

#include <span>
#include <vector>

#include "flame/track.hpp"

namespace flambeau {

/// What a track, with any that add to it, does at one time.
struct Pull {
  const Track* track;
  double value;
};

/// Those that follow turns are left out if `now` has none.
std::vector<Pull> pulls_of(std::span<const Track> tracks, const Instant& now);

/// Applies them in order, and values stay within their limits. The paths start from the flame, layer or xform that is
/// given. Throws an Error for a track that has nothing to move.
void pull(Flame& flame, std::span<const Pull> pulls);
void pull(Layer& layer, std::span<const Pull> pulls);
void pull(Xform& xform, std::span<const Pull> pulls);

/// Lets the dormant variations whose weights these tracks move run. Their paths start from the xform.
void wake_tracked(Xform& xform, std::span<const Track> tracks);

/// Puts into the scale what tracks have added to the zoom `at_rest`, so that they ask for no more samples.
void keep_samples(Camera& camera, double at_rest);

/// The chaos game needs some density, so layers that have none left take those of `at_rest` and go dark.
void keep_dense(std::vector<Layer>& layers, std::span<const double> at_rest);

/// As `posed`, at any frame.
Flame posed_at(Flame flame, double frame);

/// Whether it leads into a variation, xform, layer, lamp or material that the flame lacks.
bool is_stray(const Flame& flame, const Track& track);

/// Throws an Error unless the flame has what the track moves, and the action suits that.
void check_target(const Flame& flame, const Track& track);

}  // namespace flambeau
