#pragma once

// Over a short time each constant of a flame's program follows a parabola. So one program can play many moments at
// once: every orbit keeps a time from -1 to 1, and works its constants out from that.

#include <array>
#include <optional>
#include <span>

#include "program/restless.hpp"

namespace flambeau::program {

/// The parabolas go through the first three, and are checked against the others.
inline constexpr std::array probe_times{0.0, -1.0, 1.0, -0.58, 0.54};

struct Tolerance {
  double share;  ///< Of a constant's size, by which it may stray from its parabola.
  double time;   ///< By which one that runs towards infinity may be early or late instead.
};

/// `probes` are the programs at `probe_times`, with one schedule. Gives nothing if they differ in more than their real
/// constants and their fixed-point fractions, or if a real one strays too far from its parabola. The
/// `restless` constants get the code to move even if they rest.
std::optional<Program> moving(std::span<const Program> probes, Tolerance tolerance, const Restless& restless = {});

}  // namespace flambeau::program
