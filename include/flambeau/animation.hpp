#pragma once

#include <functional>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau {

struct SequenceOptions {
  int loops = 1;        ///< Turns of each flame before it changes into the next; may be 0.
  bool closed = false;  ///< The last flame changes into the first.
  double stagger = 0;   ///< From 0 to 1: how far the xforms take turns at changing.
  bool eased = true;    ///< Transitions start and end slowly.
};

/// A flame for every time. Its functions throw an Error if the flames cannot be animated together.
class Animation {
 public:
  /// Passes through each flame at its `time`. Before the first and after the last it stands still.
  static Animation keyframes(std::vector<Flame> keys, double stagger = 0);
  /// Each animated xform turns once, and each motion runs its course, from time 0 to 1.
  static Animation loop(const Flame& flame);
  /// From time 0, each loop and each transition takes 1. The flames' own times are ignored.
  static Animation sequence(std::vector<Flame> flames, const SequenceOptions& options = {});

  double start() const { return start_; }
  double end() const { return end_; }
  /// It may be called from several threads, and with any finite time: a loop or a closed sequence repeats, and an open
  /// one goes on with its first or last stage. From one key to the next, all flames have the same xforms and
  /// variations.
  Flame at(double time) const { return at_(time); }

 private:
  Animation(double start, double end, std::function<Flame(double)> at) : start_(start), end_(end), at_(std::move(at)) {}

  double start_, end_;
  std::function<Flame(double)> at_;
};

}  // namespace flambeau
