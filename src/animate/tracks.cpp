#include "animate/tracks.hpp"

#include <algorithm>
#include <utility>

#include "variations/posing.hpp"

namespace flambeau::animate {

std::vector<Flame> moments_of(const Flame& flame) {
  constexpr double decay_rate = 0.07, darkest = 0.01;
  Flame bare = flame;
  bare.original = {};
  const Trail& trail = flame.trail;
  std::vector<Flame> moments{posed(bare)};
  for (int step = 1; step <= trail.steps; ++step) {
    const double frame = std::max(flame.frame, 0.0) + (trail.steps / 2.0 - step) * trail.interval;
    const double light = std::max(1 - decay_rate * trail.decay * step * step / trail.steps, darkest);
    for (Layer& layer : moments.emplace_back(posed_at(bare, frame)).layers)
      layer.weight = std::min(layer.weight * light, limits::gain);
  }
  return moments;
}

void drop_trail(Flame& flame) {
  if (std::ranges::all_of(flame.tracks, follows_turns)) return;
  // A trail turns this light off.
  if (std::exchange(flame.trail.steps, 0) > 0) flame.tone.low_density_brightness = 0;
}

}  // namespace flambeau::animate
