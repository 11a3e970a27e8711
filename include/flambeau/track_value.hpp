#pragma once

#include "flambeau/animation.hpp"

namespace flambeau {

/// What a track gives at a playhead, before its action is applied. A track in frames counts them at its flame's `fps`,
/// and one in turns stands at `turns`.
double track_value(const Track& track, const Playhead& playhead, double fps, double turns);

}  // namespace flambeau
