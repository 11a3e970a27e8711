// From stored channels to the values that a fetch returns, rounded as NVIDIA's texture units round them.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "srgb.hpp"
#include "storage.hpp"

namespace gpukit::detail {

/// Converts the channels of one texture. In between they are raw values: as stored, but for decoded sRGB. Raw values
/// and their weighted sums are doubles.
class ChannelCodec {
 public:
  ChannelCodec(const TextureDescription& texture, ReadMode mode)
      : type_(texture.type),
        mode_(mode),
        srgb_channels_(mode != ReadMode::srgb  ? 0
                       : texture.channels == 4 ? 3
                                               : 1) {}

  double read(const std::byte* texel, int channel) const {
    const std::byte* address = texel + channel * channel_bytes(type_);
    switch (type_) {
      case Channel::u8: return decode(load<std::uint8_t>(address), channel);
      case Channel::s8: return load<std::int8_t>(address);
      case Channel::u16: return load<std::uint16_t>(address);
      case Channel::s16: return load<std::int16_t>(address);
      case Channel::u32: return load<std::uint32_t>(address);
      case Channel::s32: return load<std::int32_t>(address);
      default: return load<float>(address);
    }
  }

  /// A border colour as a raw value of the format. The hardware keeps four spare bits, and rounds ties toward zero.
  double border(float value, int channel) const {
    if (mode_ == ReadMode::element) return value;
    const double clamped = std::isnan(value) ? 0 : std::clamp<double>(value, is_signed(type_) ? -1 : 0, 1);
    if (channel >= srgb_channels_) {
      const double grid = 16 * (largest() + 1);
      return std::copysign(std::ceil(std::floor(std::abs(clamped) * grid) / grid * largest() - 0.5), clamped) + 0.0;
    }
    const double code = clamped <= 0.0031308 ? clamped * 12.92 : 1.055 * std::pow(clamped, 1 / 2.4) - 0.055;
    return decode(static_cast<std::uint8_t>(std::round(code * largest())), channel);
  }

  /// Weights are in 256ths. Floats are first aligned to the largest, and lose the bits that fall off the end.
  double blend(std::array<double, 4> taps, const std::array<int, 4>& weights, int channel) const {
    if (type_ == Channel::f32 || channel < srgb_channels_) {
      const double top = std::max({std::abs(taps[0]), std::abs(taps[1]), std::abs(taps[2]), std::abs(taps[3])});
      if (std::isnormal(top)) {
        const double step = type_ == Channel::f32 ? std::ldexp(1, std::ilogb(top) - 27) : srgb_step(top);
        for (double& tap : taps) tap = std::trunc(tap / step) * step;
      }
    }
    return (taps[0] * weights[0] + taps[1] * weights[1] + taps[2] * weights[2] + taps[3] * weights[3]) / 256;
  }

  /// The bits of one raw value that bypasses the filter.
  unsigned unfiltered(double raw, int channel) const {
    if (mode_ != ReadMode::element && channel >= srgb_channels_) return bits(std::max(raw / largest(), -1.0));
    if (mode_ == ReadMode::element && type_ != Channel::f32)
      return static_cast<unsigned>(static_cast<std::int64_t>(raw));
    return bits(raw);
  }

  /// The bits of a weighted sum. Normalized integers land on a 16-bit grid.
  unsigned filtered(double sum, int channel) const {
    if (type_ == Channel::f32) return bits(std::abs(sum) < 0x1p-126 ? 0 * sum : round_to_bits(sum, 24));
    if (mode_ == ReadMode::element) return unfiltered(sum, channel);
    if (channel < srgb_channels_) return bits(round_to_bits(sum, 11));
    if (!is_signed(type_)) return bits(std::floor(sum * (type_ == Channel::u8 ? 257 : 1) + 0.5) / 65535);
    const double wide =
        type_ == Channel::s8 ? widen_s8(static_cast<int>(std::floor(sum * 256))) : std::floor(sum + 0.5);
    return bits(std::max(wide / 32767, -1.0));
  }

 private:
  template <class T>
  static T load(const std::byte* address) {
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
  }

  static unsigned bits(double value) { return std::bit_cast<unsigned>(static_cast<float>(value)); }

  /// To so many significant bits, with ties away from zero.
  static double round_to_bits(double value, int significant) {
    if (!std::isfinite(value)) return value;
    const std::uint64_t half = std::uint64_t{1} << (52 - significant);
    return std::bit_cast<double>((std::bit_cast<std::uint64_t>(value) + half) & ~(2 * half - 1));
  }

  /// Multiplies 256ths by nearly 32767 / (127 * 256).
  static int widen_s8(int sum) { return sum + (((sum >> 4) + (sum >> 12) + 4) >> 3); }

  double decode(std::uint8_t code, int channel) const {
    return channel < srgb_channels_ ? srgb_light[code] * srgb_unit : code;
  }
  double largest() const { return (1 << (8 * channel_bytes(type_) - (is_signed(type_) ? 1 : 0))) - 1; }

  Channel type_;
  ReadMode mode_;
  int srgb_channels_;
};

}  // namespace gpukit::detail
