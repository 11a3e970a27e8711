#pragma once

// What a flame may ask for, beyond the limits of single settings in flame.hpp. Each is far above real use.

#include "flambeau/flame.hpp"

namespace flambeau::limits {

inline constexpr double estimator_cells = 200;  ///< Radius x supersample; the work grows as its square.
inline constexpr double cells = 0x1p32;
inline constexpr double logarithmic_opacity = 128;  ///< Which counts as `opacity`.
inline constexpr double samples = 0x1p47;           ///< At 65,025 a hit, more could overflow a cell.
inline constexpr int layers = 64;
inline constexpr int xforms = 1000;  ///< In one layer, finals apart.
inline constexpr int finals = 64;    ///< And as many background xforms.
inline constexpr int lamps = 8;
inline constexpr int materials = 64;
inline constexpr int variations = 500;  ///< In one xform.
inline constexpr int palette_entries = 65536;
inline constexpr int curve_points = 1024;
/// For all the images that a flame uses, together. Written as text, their files fit into a picture's metadata.
inline constexpr std::size_t image_bytes = std::size_t{24} << 20U;
inline constexpr std::int64_t image_pixels = 64'000'000;
inline constexpr std::size_t mixer_curves = 9, tracks = 32'768;
inline constexpr std::size_t track_keys = 100'000;  ///< In all of a flame's tracks.
inline constexpr double key = 1e12;                 ///< Its x and y, either way.
inline constexpr int fuse_per_plotted_step = 1000;

}  // namespace flambeau::limits
