// What a texture holds, and how it is sampled.
#pragma once

#include <array>

#include <gpukit/texture/view.hpp>

namespace gpukit {

enum class Channel { u8, s8, u16, s16, u32, s32, f32 };

struct TextureDescription {
  TextureShape shape = TextureShape::d2;
  Channel type = Channel::f32;
  int channels = 4;  ///< 1, 2 or 4
  Size width = 1;
  Size height = 1;  ///< a cube's equals its width
  Size depth = 1;
  Size layers = 1;
  int levels = 1;  ///< each has half the extents of the last, rounded down to no less than 1
};

enum class Address { wrap, clamp, mirror, border };

enum class Filter { point, linear };

enum class ReadMode {
  element,     ///< the stored values
  normalized,  ///< 8 and 16 bit integers as floats in [0, 1] or [-1, 1]
  srgb,        ///< normalized u8, with colour decoded to linear light: three of four channels, or else the first
};

struct Sampler {
  /// For x, y and z. Wrap and mirror need normalized coordinates.
  std::array<Address, 3> address{Address::clamp, Address::clamp, Address::clamp};
  /// Linear filters need a float result.
  Filter filter = Filter::point;
  Filter mip_filter = Filter::point;
  ReadMode read = ReadMode::element;
  /// Coordinates span [0, 1) in place of [0, size). Needed with more than one level. Cubes ignore it.
  bool normalized_coordinates = false;
  /// A cube's linear filter takes texels from the adjoining faces, and ignores the address modes.
  bool seamless = false;
  /// As a fetch returns it. It must be zero for integer results.
  std::array<float, 4> border{};
  float lod_bias = 0;
  float min_lod = 0;
  float max_lod = 15;
};

namespace detail {

constexpr Size channel_bytes(Channel type) { return type <= Channel::s8 ? 1 : type <= Channel::s16 ? 2 : 4; }

}  // namespace detail
}  // namespace gpukit
