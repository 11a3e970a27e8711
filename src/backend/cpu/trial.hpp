#pragma once

// A few orbits on the host, which settle how a flame is rendered on any device.

#include <limits>
#include <vector>

#include "backend/device.hpp"

namespace flambeau::cpu {

/// Whether single precision would lose a pass's orbits. Where every xform fixes the origin, an orbit that is once
/// rounded to it never leaves. A few trial orbits tell; for other flames the answer is immediate.
bool underflows_in_single(const backend::Pass& pass);

/// Whether it would lose visibly more steps than double precision does, as where orbits overflow and wait for a
/// restart.
bool overflows_in_single(const backend::Pass& pass);

/// A cell, as `program::slot` counts them.
struct Place {
  int column, row;
};
/// Where in the frame about so many steps are plotted. The orbits that it tries are spread over so many.
std::vector<Place> places_in(Region frame, const backend::Pass& pass, int steps, std::uint64_t orbits = 0);

/// Of columns and rows.
struct Extent {
  int left = std::numeric_limits<int>::max(), top = left, right = -left, bottom = right;
};
/// So that it holds those of about so many steps that have any weight.
void widen(Extent& extent, const backend::Pass& pass, int steps);

}  // namespace flambeau::cpu
