#pragma once

// Programs whose orbits send out side trips towards the frame. docs/sooner.md has the mathematics.

#include <vector>

#include "program/atlas.hpp"
#include "program/moves.hpp"

namespace flambeau::program {

/// Where to steer. Any guide gives the same picture in the end; a good one gives it sooner.
struct Guide {
  Atlas atlas;
  /// For each district and move, how many times likelier a side trip is to take that move than a plain orbit is.
  std::vector<float> favours;
  /// For each district, how many times as often as plain orbits side trips should come there.
  std::vector<float> worths;
};

/// Whether a guide that was learnt with one program will do for the other.
bool share_guides(const Program& a, const Program& b);

/// A steered orbit takes about so many steps for each of its plain ones.
inline constexpr int steered_stretch = 4;

struct Steered {
  /// A sample of weight 1 adds 2^`extra_bits` times what it does in `plain`.
  Steered(const Program& plain, const Guide& guide, const Orbits& orbits, int extra_bits);

  Program program;
  /// Its orbits have so many steps, and see to their own fuse.
  std::int64_t length;
  /// The slot that holds the stratum of the next move.
  int stratum_slot;
  /// The slot that `finish` leaves the district of the next move's start in.
  static constexpr int district_slot = slot::first_cargo;
};

}  // namespace flambeau::program
