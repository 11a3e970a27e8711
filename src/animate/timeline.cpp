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
  const double seconds =
      length.seconds != 0 ? length.seconds : std::max(animation.seconds(), animation.track_seconds());
  const double timed = length.seconds != 0 ? seconds * length.fps
                       : seconds != 0      ? std::max(seconds * length.fps, 1.0)
                                           : animation.end() - animation.start() + 1;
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
  return [timeline = *this, number](double later) { return timeline.at(number + later, number); };
}

void Timeline::check(int first, int last) const {
  if (!animation_.has_tracks()) return;
  for (int number = first; number <= last; ++number) at(number);
  if (const std::function<Flame(double)> later = motion(last)) later(at(last).shutter.width / 2);
}

Flame Timeline::at(double frame) const { return at(frame, frame); }

Flame Timeline::at(double frame, double shown) const {
  const Playhead playhead{.seconds = frame / fps_, .frame_seconds = shown / fps_};
  return animation_.at(animation_.time_of(frame, animation_.repeats() ? frames_ : std::max(frames_ - 1, 1)), &playhead);
}

}  // namespace flambeau
