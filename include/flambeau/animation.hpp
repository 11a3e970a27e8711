#pragma once

#include <functional>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau {

struct SequenceOptions {
  int loops = 1;        ///< Turns of each flame before it changes into the next; may be 0.
  bool closed = false;  ///< The last flame changes into the first.
  double stagger = 0;   ///< From 0 to 1: how far the xforms take turns at changing; 0 leaves it to each flame.
  bool eased = true;    ///< Transitions start and end slowly.
};

/// The time that tracks follow, which runs on while an animation repeats.
struct Playhead {
  double seconds = 0;
  /// The level that a track of sound hears then, from 0 to 1. Without it there is silence.
  std::function<double(const Track&)> heard{};
};

/// A flame for every time. Its functions throw an Error if the flames cannot be animated together.
class Animation {
 public:
  /// Some of the time, and how many seconds it plays for.
  struct Stretch {
    double start = 0, length = 0, seconds = 0;
  };

  /// Passes through each flame at its `time`. Before the first and after the last it stands still.
  static Animation keyframes(std::vector<Flame> keys, double stagger = 0);
  /// Each animated xform makes the flame's turns, and each motion runs its course, from time 0 to 1.
  static Animation loop(const Flame& flame);
  /// From time 0, each loop and each transition takes 1. The flames' own times are ignored.
  static Animation sequence(std::vector<Flame> flames, const SequenceOptions& options = {});

  double start() const { return start_; }
  double end() const { return end_; }
  /// Whether the end is the start again, as in a loop or a closed sequence.
  bool repeats() const { return repeats_; }
  /// How long a loop or a sequence plays at its flames' pace. Keyframes have none, and give 0.
  double seconds() const;
  /// The time that a frame shows, if the start is frame 0 and the end is frame `frames`. It keeps to the flames' pace,
  /// and passes over loops in which nothing moves.
  double time_of(double frame, double frames) const;
  /// It may be called from several threads, and with any finite time: a loop or a closed sequence repeats, and an open
  /// one goes on with its first or last stage. From one key to the next, all flames have the same xforms and
  /// variations. Without a `playhead`, each flame's tracks stand at its `frame`.
  Flame at(double time, const Playhead* playhead = nullptr) const { return at_(time, playhead); }

 private:
  Animation(double start, double end, std::function<Flame(double, const Playhead*)> at,
            std::vector<Stretch> stretches = {}, bool repeats = false)
      : start_(start), end_(end), at_(std::move(at)), stretches_(std::move(stretches)), repeats_(repeats) {}

  double start_, end_;
  std::function<Flame(double, const Playhead*)> at_;
  std::vector<Stretch> stretches_;
  bool repeats_;
};

/// Whether any xform turns or circles, or the flame has motions.
bool moves_in_a_loop(const Flame& flame);

}  // namespace flambeau
