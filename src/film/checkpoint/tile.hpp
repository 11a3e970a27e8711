#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "film/histogram.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace flambeau::checkpoint {

inline constexpr std::size_t tile_cells = film::Layout::tile_cells;
/// The most that a compressed tile may take: twice its cells.
inline constexpr std::size_t largest_tile = 2 * tile_cells * sizeof(film::Cell);

/// For one thread at a time.
class Compressor {
 public:
  Compressor();
  /// A tile of zeros gives no bytes.
  std::string compress(std::span<const film::Cell> tile);

 private:
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
  std::vector<unsigned char> planes_, frame_;
};

/// For one thread at a time.
class Decompressor {
 public:
  Decompressor();
  /// False if `bytes` are not a tile.
  [[nodiscard]] bool decompress(std::string_view bytes, std::span<film::Cell> tile);

 private:
  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
  std::vector<unsigned char> planes_;
};

}  // namespace flambeau::checkpoint
