#pragma once

// A picture that is read only for its colours. Each function throws an Error with the cause alone.

#include <span>

#include "flame/bitmap.hpp"

namespace flambeau {

struct Overview {
  Bitmap bitmap;
  Bytes profile{};  ///< ICC, if the file has one.
};

/// Of a PNG or a JPEG. A large JPEG is decoded at an eighth of its size, so it may have four times an image's pixels.
Overview decode_overview(std::span<const std::uint8_t> file);

void check_pixel_count(int width, int height, std::int64_t limit);

}  // namespace flambeau
