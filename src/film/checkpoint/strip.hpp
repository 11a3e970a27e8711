#pragma once

// A strip as stored: a table, then its compressed tiles.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "film/checkpoint/stored_file.hpp"

namespace flambeau::checkpoint {

struct StoredTile {
  std::string bytes{};
  std::uint32_t checksum = 0;
};

std::string encode_table(int strip, std::span<const StoredTile> tiles);

/// Where a strip's tiles are in a file, which must outlast it.
class StripTable {
 public:
  StripTable(const StoredFile& file, std::uint64_t offset, int strip, std::size_t tiles);

  std::size_t tiles() const { return entries_.size(); }
  /// The offset of whatever follows the strip.
  std::uint64_t end() const { return end_; }
  /// Checks its checksum.
  StoredTile read(std::size_t tile) const;

 private:
  struct Entry {
    std::uint64_t offset = 0;
    std::uint32_t size = 0, checksum = 0;
  };

  const StoredFile& file_;
  std::vector<Entry> entries_;
  std::uint64_t end_;
};

}  // namespace flambeau::checkpoint
