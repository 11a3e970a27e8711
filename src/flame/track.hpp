#pragma once

// What a track gives at a time.

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau {

/// A time on each of the clocks.
struct Instant {
  double frame = 1, seconds = 0;
  std::optional<double> turns{};  ///< None outside loops and transitions.
  /// The level that a track of sound hears, from 0 to 1. Without it there is silence.
  std::function<double(const Track&)> heard{};
  /// The frame and the seconds, of which this is a moment in the shutter. No jump is crossed on the way from there.
  std::optional<std::pair<double, double>> shown{};
  /// Of the seconds, for the tracks that `name_function` has marked.
  std::span<const std::function<double(double)>> functions{};
};

/// Frame 1 is at 0 seconds.
Instant at_frame(double frame, double fps);
/// The other way round.
double frame_at(double seconds, double fps);

inline bool follows_turns(const Track& track) { return track.clock == Track::Clock::turns; }
inline bool follows_frames(const Track& track) { return track.clock == Track::Clock::frames; }

/// Lets one of `Instant::functions` stand in for the keys of a track that an animation keeps to itself.
void name_function(Track& track, std::size_t index);

/// How a value goes from one key to the next.
struct Ease {
  /// The share of the way at a share of the time.
  double operator()(double time) const;

  bool holds = false;
  double x1 = 1.0 / 3, y1 = 1.0 / 3, x2 = 2.0 / 3, y2 = 2.0 / 3;  ///< The handles of a Bézier from (0, 0) to (1, 1).
};

/// Those of `Track::eases`. Throws an Error for any other text.
std::vector<Ease> eases_in(std::string_view text);

double value_at(const Track& track, const Instant& now);

/// How long the flame's tracks take: to their last key, or through its `frame_count` if any counts frames.
double track_seconds(const Flame& flame);

}  // namespace flambeau
