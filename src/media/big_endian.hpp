#pragma once

#include <cstdint>
#include <string>

namespace flambeau::media {

inline std::string big_endian(std::uint32_t value, int bytes = 4) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

}  // namespace flambeau::media
