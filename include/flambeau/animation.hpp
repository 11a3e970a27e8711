#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau {

namespace animate {
class Segments;
}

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
  /// The time of the frame whose shutter this is a moment of. A track that jumps in between stays on that frame's side
  /// of the jump, so that a cut is clean.
  std::optional<double> frame_seconds{};
};

/// A flame for every time. Its functions throw an Error if the flames cannot be animated together.
class Animation {
 public:
  /// Some of the time, and how many seconds it plays for.
  struct Stretch {
    double start = 0, length = 0, seconds = 0;
  };

  /// Passes through each flame at its `time`. Before the first and after the last it stands still, but for
  /// its tracks. So one flame alone plays its tracks.
  static Animation keyframes(std::vector<Flame> keys, double stagger = 0);
  /// Each animated xform makes the flame's turns, which tracks may follow too, from time 0 to 1.
  static Animation loop(const Flame& flame);
  /// From time 0, each loop and each transition takes 1. The flames' own times are ignored.
  static Animation sequence(std::vector<Flame> flames, const SequenceOptions& options = {});

  /// The same kind of animation of its flames as `edit` leaves them, such as at another size or with more tracks.
  Animation edited(const std::function<void(std::span<Flame>)>& edit) const;
  /// The same, with a track that takes its value from a function of the seconds, from 0 on. `target` is as in
  /// `parse_track`, such as "zoom" or "xforms.0.affine.turn". The function is called from several threads.
  Animation following(std::string_view target, std::function<double(double)> function) const;

  double start() const { return start_; }
  double end() const { return end_; }
  /// Whether the end is the start again, as in a loop or a closed sequence.
  bool repeats() const { return kind_ == Kind::loop || options_.closed; }
  /// How long a loop or a sequence plays at its flames' pace. Keyframes have none, and give 0.
  double seconds() const;
  /// How long its tracks take: to their last key, or through their flame's `frame_count`. It is 0 for several
  /// keyframes, whose times decide.
  double track_seconds() const;
  /// The `fps` of the first flame that has a track in frames, or else 30.
  double fps() const;
  /// Whether any flame has a track.
  bool has_tracks() const;
  /// The time that a frame shows, if the start is frame 0 and the end is frame `frames`. It keeps to the flames' pace,
  /// and passes over loops in which nothing moves.
  double time_of(double frame, double frames) const;
  /// It may be called from several threads, and with any finite time: a loop or a closed sequence repeats, and an open
  /// one goes on with its first or last stage. From one key to the next, all flames have the same xforms and
  /// variations. Without a `playhead`, each flame's tracks stand at its `frame`.
  Flame at(double time, const Playhead* playhead = nullptr) const;

 private:
  enum class Kind : std::uint8_t { keyframes, loop, sequence };

  Animation(Kind kind, std::vector<Flame> flames, const SequenceOptions& options);

  Kind kind_;
  SequenceOptions options_;
  std::shared_ptr<animate::Segments> segments_;
  std::vector<std::function<double(double)>> functions_;
  double start_ = 0, end_ = 1;
  std::vector<Stretch> stretches_;
};

/// Whether any xform turns or circles, or the flame has tracks.
bool moves_in_a_loop(const Flame& flame);

}  // namespace flambeau
