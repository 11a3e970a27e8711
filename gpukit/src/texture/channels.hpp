// From stored channels to the values that a fetch returns.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "storage.hpp"

namespace gpukit::detail {

/// Converts the channels of one texture. Between read() and result(), values are doubles that can be blended.
class ChannelCodec {
 public:
  ChannelCodec(Channel type, ReadMode mode) : type_(type), mode_(mode) {}

  double read(const std::byte* texel, int channel) const {
    const double value = stored(texel + channel * channel_bytes(type_));
    return mode_ == ReadMode::element ? value : normalize(value, channel);
  }

  /// The border colour passes through the texel's format.
  double border(float value, int channel) const {
    if (mode_ == ReadMode::element) return value;
    const double clamped = std::isnan(value) ? 0 : std::clamp<double>(value, is_signed(type_) ? -1 : 0, 1);
    if (is_srgb(channel)) return normalize(std::round(srgb_encode(clamped) * largest()), channel);
    return normalize(std::round(clamped * largest()), channel);
  }

  unsigned result(double value) const {
    if (mode_ == ReadMode::element && type_ != Channel::f32)
      return static_cast<unsigned>(static_cast<std::int64_t>(value));
    return std::bit_cast<unsigned>(static_cast<float>(value));
  }

 private:
  template <class T>
  static double load(const std::byte* address) {
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
  }

  double stored(const std::byte* address) const {
    switch (type_) {
      case Channel::u8: return load<std::uint8_t>(address);
      case Channel::s8: return load<std::int8_t>(address);
      case Channel::u16: return load<std::uint16_t>(address);
      case Channel::s16: return load<std::int16_t>(address);
      case Channel::u32: return load<std::uint32_t>(address);
      case Channel::s32: return load<std::int32_t>(address);
      default: return load<float>(address);
    }
  }

  double largest() const { return (1 << (8 * channel_bytes(type_) - (is_signed(type_) ? 1 : 0))) - 1; }
  bool is_srgb(int channel) const { return mode_ == ReadMode::srgb && channel < 3; }

  static double srgb_decode(double v) { return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); }
  static double srgb_encode(double v) { return v <= 0.0031308 ? v * 12.92 : 1.055 * std::pow(v, 1 / 2.4) - 0.055; }

  double normalize(double value, int channel) const {
    const double fraction = std::max(value / largest(), -1.0);
    return is_srgb(channel) ? srgb_decode(fraction) : fraction;
  }

  Channel type_;
  ReadMode mode_;
};

}  // namespace gpukit::detail
