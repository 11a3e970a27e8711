#include "film/checkpoint/strip.hpp"

#include <fmt/format.h>

#include "film/checkpoint/bytes.hpp"
#include "film/checkpoint/tile.hpp"

namespace flambeau::checkpoint {

std::string encode_table(int strip, std::span<const StoredTile> tiles) {
  std::string bytes;
  put<std::uint32_t>(bytes, strip);
  for (const StoredTile& tile : tiles) {
    put<std::uint32_t>(bytes, tile.bytes.size());
    put(bytes, tile.checksum);
  }
  return sealed(bytes);
}

StripTable::StripTable(const StoredFile& file, std::uint64_t offset, int strip, std::size_t tiles)
    : file_(file), end_(offset) {
  const std::string bytes = file.read_sealed(end_, (1 + 2 * tiles) * sizeof(std::uint32_t), "a strip's table");
  Cursor cursor(bytes);
  if (const auto found = cursor.get<std::uint32_t>(); found != static_cast<std::uint32_t>(strip)) {
    file.refuse_as_damaged(fmt::format("strip {} is in the place of strip {}", found, strip));
  }
  while (entries_.size() < tiles) {
    const Entry entry{end_, cursor.get<std::uint32_t>(), cursor.get<std::uint32_t>()};
    if (entry.size > largest_tile) {
      file.refuse_as_damaged(fmt::format("a tile of strip {} is larger than {} bytes", strip, largest_tile));
    }
    entries_.push_back(entry);
    end_ += entry.size;
  }
}

StoredTile StripTable::read(std::size_t tile) const {
  const Entry& entry = entries_[tile];
  return {file_.read_checked(entry.offset, entry.size, entry.checksum, "a tile"), entry.checksum};
}

}  // namespace flambeau::checkpoint
