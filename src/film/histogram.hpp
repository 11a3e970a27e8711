#pragma once

// How samples are stored, on every back end. CUDA kernels compile this file too.

#include <gpukit/tiled.hpp>

#include "film/samples.hpp"

namespace flambeau::film {

using Layout = gpukit::TiledLayout<tile_bits>;

inline constexpr unsigned bin_cells = 1U << bin_bits;

GPUKIT_HOST_DEVICE constexpr unsigned bin_count(Layout layout) {
  return static_cast<unsigned>((layout.size() + bin_cells - 1) >> bin_bits);
}

}  // namespace flambeau::film
