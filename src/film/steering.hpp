#pragma once

#include <algorithm>

namespace flambeau::film {

/// With more, `shared_amount` would overflow.
inline constexpr int most_extra_bits = 16;

/// What sets the sums of a steered film apart from those of a plain one.
struct Steering {
  /// About how many plain samples each step of an orbit is as good as, with its echoes, and so counts for. It is 0
  /// if the film is plain.
  int worth = 0;
  /// A whole sample adds 2^`extra_bits` times the usual, which leaves room for light ones.
  int extra_bits = 0;

  /// How many of a quality's plain orbits a steered one replaces. It then takes about their time, and is no noisier.
  int cost() const { return std::clamp(worth, 1, 4); }
  bool operator==(const Steering&) const = default;
};

}  // namespace flambeau::film
