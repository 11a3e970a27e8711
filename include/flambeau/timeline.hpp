#pragma once

#include <functional>
#include <optional>

#include "flambeau/animation.hpp"
#include "flambeau/sound.hpp"

namespace flambeau {

/// With neither `frames` nor `seconds`, a sound sets the length. Without one, a loop or a sequence keeps its flames'
/// pace, and keyframes take a frame for each unit of time; but it lasts for at least `Animation::track_seconds`.
struct Length {
  int frames = 0;
  double seconds = 0;
  double fps = 30;
};

/// An animation cut into frames, which count from 0. If it repeats, the last frame leads into the first.
class Timeline {
 public:
  static constexpr int most_frames = 10'000'000;

  /// Throws an Error if there would be no frame, or too many. Tracks hear the `sound`, or else silence. With a sound,
  /// an animation that repeats does so as many whole times as keeps it nearest to its own pace.
  explicit Timeline(Animation animation, const Length& length = {}, std::optional<Sound> sound = {});

  int frames() const { return frames_; }
  double fps() const { return fps_; }
  const std::optional<Sound>& sound() const { return sound_; }
  /// With its number as its time.
  Flame frame(int number) const;
  /// At any time between the frames too. Frame n is at n / fps seconds.
  Flame at(double frame) const;
  /// For `RenderOptions::motion`; empty if the frame's shutter asks for no blur.
  std::function<Flame(double)> motion(int number) const;
  /// Throws the Error that a track would give in any of these frames.
  void check(int first, int last) const;

  /// How often the animation plays. It is 1 without a sound.
  double rounds() const;
  /// The animation's own time at a frame.
  double time_of(double frame) const;
  /// What tracks follow at a frame. It refers to this timeline.
  Playhead playhead(double frame) const;

 private:
  /// A moment in the shutter of the frame `shown`.
  Flame at(double frame, double shown) const;

  Animation animation_;
  std::optional<Sound> sound_;
  int frames_;
  double fps_;
};

}  // namespace flambeau
