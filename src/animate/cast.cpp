#include "animate/cast.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "variations/posing.hpp"

namespace flambeau::animate {
namespace {

std::vector<Pull> pulls_of(const Part& part, const std::optional<Instant>& now) {
  Instant own = now.value_or(at_frame(std::max(part.frame, 0.0), part.fps));
  if (now) own.frame = 1 + now->seconds * part.fps;
  return flambeau::pulls_of(part.tracks, own);
}

}  // namespace

Part take_part(Flame& flame) {
  // A trail turns this light off.
  if (!flame.tracks.empty() && std::exchange(flame.trail.steps, 0) > 0) flame.tone.low_density_brightness = 0;
  return {std::exchange(flame.tracks, {}), flame.frame, flame.fps};
}

Flame with_parts(Flame flame, const Part& from, const Part& to, double share, const std::optional<Instant>& now) {
  share = std::clamp(share, 0.0, 1.0);
  std::vector<Pull> pulls = pulls_of(from, now);
  if (share > 0) {
    const auto earlier = static_cast<std::ptrdiff_t>(pulls.size());
    for (Pull& pull : pulls) pull.share = 1 - share;
    for (Pull later : pulls_of(to, now)) {
      const auto twin = std::find_if(pulls.begin(), pulls.begin() + earlier, [&](const Pull& pull) {
        return pull.share < 1 && pull.track->path == later.track->path && pull.track->action == later.track->action;
      });
      if (twin != pulls.begin() + earlier) {
        *twin = {twin->track, std::lerp(twin->value, later.value, share)};
      } else {
        later.share = share;
        pulls.push_back(later);
      }
    }
  }
  return pulled(std::move(flame), pulls);
}

}  // namespace flambeau::animate
