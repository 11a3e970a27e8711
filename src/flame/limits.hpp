#pragma once

// What a flame may ask for. Each is far above real use, and docs/files.md lists them.

#include <cstdint>

namespace flambeau::limits {

inline constexpr int side = 131072;  ///< Pixels.
inline constexpr int supersample = 16;
inline constexpr double filter_radius = 50;
inline constexpr double estimator_radius = 100;
inline constexpr double zoom = 30;
inline constexpr double samples = 1e18;  ///< So that counts fit in 63 bits.
inline constexpr int layers = 64;
inline constexpr int xforms = 1000;  ///< In one layer, finals apart.
inline constexpr int finals = 64;
inline constexpr int variations = 500;  ///< In one xform.
inline constexpr int palette_entries = 65536;
inline constexpr int curve_points = 1024;
inline constexpr int fuse = 100000;
inline constexpr std::int64_t orbit_length = std::int64_t{1} << 30;

}  // namespace flambeau::limits
