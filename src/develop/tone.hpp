#pragma once

#include <array>

#include "expr/value.hpp"
#include "flambeau/flame.hpp"
#include "flambeau/image.hpp"

namespace flambeau::develop {

using Rgb = std::array<expr::Real, 3>;

struct Shade {
  Rgb color;
  expr::Real alpha;
};

/// Records gamma, vibrancy, highlights and the background, which is black if the format has alpha. Colours run from 0
/// to 1; only linear pixels that are not clipped early keep what is brighter.
Shade tone_map(const Tone& tone, const Rgb& light, expr::Real density, PixelFormat format);

/// Records the colour curves, and what the format says of alpha and of linear light.
Shade finish_shade(const Tone& tone, const Shade& shade, PixelFormat format);

}  // namespace flambeau::develop
