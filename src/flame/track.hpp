#pragma once

// What a track gives at a time.

#include <functional>
#include <string_view>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau {

/// A time on each of the clocks.
struct Instant {
  double frame = 1, seconds = 0, turns = 0;
  /// The level that a track of sound hears, from 0 to 1. Without it there is silence.
  std::function<double(const Track&)> heard{};
};

/// Frame 1 is at 0 seconds.
Instant at_frame(double frame, double fps);

/// How a value goes from one key to the next.
struct Ease {
  /// The share of the way at a share of the time.
  double operator()(double time) const;

  bool holds = false;
  double x1 = 1.0 / 3, y1 = 1.0 / 3, x2 = 2.0 / 3, y2 = 2.0 / 3;  ///< The handles of a Bézier from (0, 0) to (1, 1).
};

/// Those of `Track::eases`. Throws an Error for any other text.
std::vector<Ease> eases_in(std::string_view text);

/// Each starts from 0 and has a period of 1.
double wave_height(Track::Source wave, double cycles);

/// Whether its values are factors, and so go from key to key geometrically.
bool is_geometric(const Track& track);

double value_at(const Track& track, const Instant& now);

}  // namespace flambeau
