#pragma once

#include "flame/overview.hpp"

namespace flambeau::palette {

/// The main picture of a HEIC or AVIF file, through the system's libheif. Throws an Error with the cause alone.
Overview decode_heif(std::span<const std::uint8_t> file);

}  // namespace flambeau::palette
