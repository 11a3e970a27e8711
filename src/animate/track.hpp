#pragma once

// One xform through the keys of a segment.

#include <optional>
#include <span>
#include <vector>

#include "animate/mixture.hpp"
#include "animate/motion.hpp"
#include "animate/variation_lists.hpp"

namespace flambeau::animate {

struct Track {
  std::vector<Pose> poses;  ///< One for each key, aligned.
  std::size_t origin = 0;   ///< The xform's place in the keys' own lists.
};

struct Padding {
  Interpolation::Affines affines = Interpolation::Affines::log;
  bool depth_shows = false;
};

/// The tracks of the keys' xforms, or of their finals. Where variations cannot be faded by their weights, a place has a
/// track for each version of its xform, and these take over from each other.
std::vector<Track> tracks_of(std::span<const Layer> keys, bool finals, const Padding& padding);

/// All but the xaos, which is never staggered. With a `phase`, motions apply and animated xforms turn.
Xform blend(const Track& track, const Mixture& mixture, Interpolation::Affines way, std::optional<Phase> phase);
void blend_xaos(const Track& track, const Mixture& mixture, std::vector<double>& row);

}  // namespace flambeau::animate
