#include "film/checkpoint/bytes.hpp"

#include <zlib.h>

#include "flambeau/error.hpp"

namespace flambeau::checkpoint {

std::uint32_t checksum(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string sealed(std::string bytes) {
  put(bytes, checksum(bytes));
  return bytes;
}

std::string_view Cursor::take(std::size_t size) {
  if (size > rest_.size()) throw Error("it ends too soon");
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

}  // namespace flambeau::checkpoint
