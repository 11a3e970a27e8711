#include "flambeau/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "flambeau/error.hpp"
#include "sound/levels.hpp"

namespace flambeau {
namespace {

int count_frames(const Animation& animation, const Length& length, const std::optional<Sound>& sound) {
  if (!(length.fps > 0 && std::isfinite(length.fps))) throw Error(fmt::format("fps is {}, not above 0", length.fps));
  if (length.frames != 0 && length.seconds != 0) throw Error("an animation's length is in frames or seconds, not both");
  const double own = std::max(animation.seconds(), animation.track_seconds());
  const double usual = own != 0 ? std::max(own * length.fps, 1.0) : animation.end() - animation.start() + 1;
  const double timed = length.seconds != 0 ? length.seconds * length.fps : usual;
  // The last frame holds the end of the sound, unless that is a resampler's last few samples.
  const double heard = sound ? std::max(std::ceil((sound->seconds() - 1e-3) * length.fps), 1.0) : 0;
  const double frames = length.frames != 0 ? length.frames : sound && length.seconds == 0 ? heard : std::round(timed);
  if (!(frames >= 1 && frames <= Timeline::most_frames)) {
    throw Error(fmt::format("the animation would have {} frames, not from 1 to {}", frames, Timeline::most_frames));
  }
  return static_cast<int>(frames);
}

}  // namespace

Timeline::Timeline(Animation animation, const Length& length, std::optional<Sound> sound)
    : animation_(std::move(animation)),
      sound_(std::move(sound)),
      frames_(count_frames(animation_, length, sound_)),
      fps_(length.fps) {}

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

double Timeline::rounds() const {
  if (!sound_ || !animation_.repeats() || animation_.seconds() <= 0) return 1;
  return std::max(std::round(frames_ / fps_ / animation_.seconds()), 1.0);
}

double Timeline::time_of(double frame) const {
  return animation_.time_of(frame * rounds(), animation_.repeats() ? frames_ : std::max(frames_ - 1, 1));
}

Playhead Timeline::playhead(double frame) const {
  Playhead playhead{frame / fps_};
  if (sound_) {
    // A frame hears the middle of its time on the screen. Over each, a level is one parabola, which motion blur follows
    // in one pass.
    playhead.heard = [this, frame, &sound = *sound_](const Track& track) {
      return sound::smoothed([&](double whole) { return sound.level(track, (whole + 0.5) / fps_ + track.offset); },
                             frame);
    };
  }
  return playhead;
}

Flame Timeline::at(double frame) const { return at(frame, frame); }

Flame Timeline::at(double frame, double shown) const {
  Playhead now = playhead(frame);
  now.frame_seconds = shown / fps_;
  return animation_.at(time_of(frame), &now);
}

}  // namespace flambeau
