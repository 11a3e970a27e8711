#pragma once

#include <span>

#include "flambeau/flame.hpp"

namespace flambeau::animate {

/// What a key has in place of an xform that it lacks: one of no weight that leaves points where they are, in the form
/// that changes best into its `neighbours`. Its variations have only the parameters that this needs.
Xform stand_in(std::span<const Xform* const> neighbours, std::size_t index, bool is_final, Interpolation::Affines way);

}  // namespace flambeau::animate
