#include "flambeau/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "flambeau/error.hpp"

namespace flambeau {
namespace {

int count_frames(const Animation& animation, const Length& length) {
  if (!(length.fps > 0 && std::isfinite(length.fps))) throw Error(fmt::format("fps is {}, not above 0", length.fps));
  if (length.frames != 0 && length.seconds != 0) throw Error("an animation's length is in frames or seconds, not both");
  const double seconds = length.seconds != 0 ? length.seconds : animation.seconds();
  const double timed = seconds != 0 ? seconds * length.fps : animation.end() - animation.start() + 1;
  const double frames = length.frames != 0 ? length.frames : std::round(timed);
  if (!(frames >= 1 && frames <= Timeline::most_frames)) {
    throw Error(fmt::format("the animation would have {} frames, not from 1 to {}", frames, Timeline::most_frames));
  }
  return static_cast<int>(frames);
}

}  // namespace

Timeline::Timeline(Animation animation, const Length& length)
    : animation_(std::move(animation)), frames_(count_frames(animation_, length)), fps_(length.fps) {}

Flame Timeline::frame(int number) const {
  Flame flame = at(number);
  flame.time = number;
  return flame;
}

std::function<Flame(double)> Timeline::motion(int number) const {
  const Shutter shutter = at(number).shutter;
  if (shutter.samples == 1 || shutter.width == 0) return {};
  return [timeline = *this, number](double later) { return timeline.at(number + later); };
}

Flame Timeline::at(double frame) const {
  const Playhead playhead{frame / fps_};
  return animation_.at(animation_.time_of(frame, animation_.repeats() ? frames_ : std::max(frames_ - 1, 1)), &playhead);
}

}  // namespace flambeau
