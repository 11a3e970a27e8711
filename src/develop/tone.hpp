#pragma once

#include <array>

#include "expr/value.hpp"
#include "flambeau/flame.hpp"

namespace flambeau::develop {

using Rgb = std::array<expr::Real, 3>;

/// Records gamma, vibrancy, highlights and the background. The result runs from 0 to 1.
Rgb tone_map(const Tone& tone, const Rgb& light, expr::Real density);

/// Records the colour curves.
Rgb apply_curves(const Tone& tone, const Rgb& color);

}  // namespace flambeau::develop
