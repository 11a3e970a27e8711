#pragma once

#include "backend/device.hpp"

namespace flambeau::cpu {

/// Whether single precision would lose a pass's orbits. Where every xform fixes the origin, an orbit that is once
/// rounded to it never leaves. A few trial orbits tell; for other flames the answer is immediate.
bool underflows_in_single(const backend::Pass& pass);

}  // namespace flambeau::cpu
