#pragma once

// The tracks of an animation's flames. They act on the blended flame, so that they cannot change how it is padded.

#include <optional>
#include <vector>

#include "flame/track.hpp"

namespace flambeau::animate {

/// What a key keeps aside while it is blended.
struct Part {
  std::vector<Track> tracks;
  double frame, fps;
};

/// Takes the tracks out of a flame, and the trail that it then no longer leaves.
Part take_part(Flame& flame);

/// `flame` is so much of the way `from` one key `to` the next. Their tracks' values blend where both move a setting
/// alike, and other tracks fade in or out. Without a time, each key's are at its own `frame`.
Flame with_parts(Flame flame, const Part& from, const Part& to, double share, const std::optional<Instant>& now);

}  // namespace flambeau::animate
