#pragma once

#include "flambeau/flame.hpp"

namespace flambeau {

/// The part of `Flame::validate` that concerns one xform, so that a reader can report it with its line.
void validate(const Xform& xform);

}  // namespace flambeau
