#pragma once

// Little-endian numbers and checksums.

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace flambeau::checkpoint {

inline constexpr std::size_t checksum_size = 4;

std::uint32_t checksum(std::string_view bytes);

/// `bytes`, then their checksum.
std::string sealed(std::string bytes);

template <class Number>
void put(std::string& bytes, Number value) {
  if constexpr (std::is_same_v<Number, double>) {
    put(bytes, std::bit_cast<std::uint64_t>(value));
  } else {
    static_assert(std::is_unsigned_v<Number>);
    for (std::size_t i = 0; i < sizeof value; ++i) bytes += static_cast<char>(value >> (8 * i));
  }
}

/// Takes bytes from the front of those that it is given. Asking for too many is an Error.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }
  std::string_view take(std::size_t size);

  template <class Number>
  Number get() {
    if constexpr (std::is_same_v<Number, double>) {
      return std::bit_cast<double>(get<std::uint64_t>());
    } else {
      const std::string_view bytes = take(sizeof(Number));
      std::uint64_t value = 0;
      for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8U | static_cast<unsigned char>(bytes[i]);
      return static_cast<Number>(value);
    }
  }

 private:
  std::string_view rest_;
};

}  // namespace flambeau::checkpoint
