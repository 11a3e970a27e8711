#pragma once

// What flam3 does to finished pixels. These take 8 or 16 bits in a channel.

#include <vector>

#include "flambeau/flame.hpp"
#include "flambeau/image.hpp"

namespace flambeau::cli::flam3 {

/// Gives a picture without alpha one that is opaque.
void add_alpha(Image& image);

/// Paints the colours from left to right over the top hundred rows.
void paint_palette(Image& image, const std::vector<Color>& colors);

/// Replaces the odd rows with those of a picture of the same size and format.
void interlace(Image& image, const Image& odd);

}  // namespace flambeau::cli::flam3
