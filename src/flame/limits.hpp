#pragma once

// What a flame may ask for. Each is far above real use, and docs/files.md lists them.

#include <cstdint>

namespace flambeau::limits {

inline constexpr int side = 131072;  ///< Pixels.
inline constexpr int supersample = 16;
inline constexpr double filter_radius = 50;
inline constexpr double estimator_radius = 100;
inline constexpr double estimator_cells = 200;  ///< Radius x supersample; the work grows as its square.
inline constexpr double cells = 0x1p32;
inline constexpr double angle = 1e6;
inline constexpr double opacity = 1e7;
inline constexpr double logarithmic_opacity = 128;  ///< Which counts as `opacity`.
inline constexpr double brightness = 1e12;          ///< With `gain`, it keeps light well within a float.
inline constexpr double gain = 1e6;                 ///< Any other factor on light.
inline constexpr double zoom = 30;
inline constexpr double samples = 0x1p47;  ///< At 65,025 a hit, more could overflow a cell.
inline constexpr int layers = 64;
inline constexpr int xforms = 1000;  ///< In one layer, finals apart.
inline constexpr int finals = 64;
inline constexpr int variations = 500;  ///< In one xform.
inline constexpr int motions = 100;     ///< In one xform, and sways in a flame.
inline constexpr double turns = 1e4;
inline constexpr double seconds = 1e6;  ///< Of one turn or blend.
inline constexpr int temporal_samples = 1000000;
inline constexpr double shutter = 1e6;  ///< Its width in frames, and its exponent.
inline constexpr int palette_entries = 65536;
inline constexpr int curve_points = 1024;
inline constexpr int fuse = 100000;
inline constexpr int fuse_per_plotted_step = 1000;
inline constexpr double escape_radius = 1e19;  ///< If it is finite; its square fits a float.
inline constexpr std::int64_t orbit_length = std::int64_t{1} << 20;

}  // namespace flambeau::limits
