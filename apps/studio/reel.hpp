#pragma once

#include <cstdint>
#include <vector>

#include "flambeau/timeline.hpp"
#include "studio/images.hpp"
#include "studio/sounds.hpp"

namespace flambeau::studio {

/// What the page's timeline plays: one flame, still or looping, or a sequence, with any sound. Previews and exports
/// both take their frames from it.
class Reel {
 public:
  /// From a request's `reel`. All its flames take the first one's size, unless it has a `width` and a `height`.
  Reel(const Json& json, const Images& images, const Sounds& sounds);

  const Timeline& timeline() const { return timeline_; }

  /// Its `frames`, `fps` and `rounds`, and as `loops` the frames at which each flame's loop begins and ends in the
  /// first round.
  Json layout() const;
  /// For each track of one flame in turn, its values at `count` frames, which lie `step` apart.
  std::vector<double> curves(int flame, int count, int step) const;

 private:
  enum class Play : std::uint8_t { still, loop, sequence };

  Timeline timeline_of(const Json& json, const Sounds& sounds) const;
  /// How far a flame is through its loop: below 0 before it, and above 1 after.
  double progress(int flame, int frame) const;

  Play play_;
  std::vector<Flame> flames_;
  Timeline timeline_;
};

}  // namespace flambeau::studio
