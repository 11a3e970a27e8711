#include "flambeau/track_value.hpp"

#include "flame/track.hpp"

namespace flambeau {

double track_value(const Track& track, const Playhead& playhead, double fps, double turns) {
  return value_at(
      track,
      {.frame = 1 + playhead.seconds * fps, .seconds = playhead.seconds, .turns = turns, .heard = playhead.heard});
}

}  // namespace flambeau
