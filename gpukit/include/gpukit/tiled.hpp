// 2D addressing in square tiles. Compiles for the host, nvcc and NVRTC.
#pragma once

#include <gpukit/config.hpp>

namespace gpukit {

/// Maps (x, y) to a storage index. Tiles of side 2^Log2Tile lie in row-major order, and so do the cells of a tile;
/// Log2Tile = 0 is plain rows. Storage rounds up to whole tiles on both axes.
template <int Log2Tile>
class TiledLayout {
  static_assert(Log2Tile >= 0 && Log2Tile <= 15, "the side of a tile must be between 2^0 and 2^15");

 public:
  static constexpr unsigned tile_side = 1U << Log2Tile;
  static constexpr unsigned tile_cells = tile_side * tile_side;

  constexpr TiledLayout() = default;

  /// Refuses extents that are negative or past 2^32 - 1, and storage of 2^64 cells.
  GPUKIT_HOST_DEVICE constexpr TiledLayout(Size width, Size height)
      : width_(static_cast<unsigned>(width)),
        height_(static_cast<unsigned>(height)),
        tile_columns_(tiles_along(width)) {
    if (width != width_ || height != height_) detail::fail("a width or height is negative or exceeds 2^32 - 1");
    if ((Size{tile_columns_} * tile_rows()) > (~Size{0} >> (2 * Log2Tile))) {
      detail::fail("the number of cells overflows 64 bits");
    }
  }

  GPUKIT_HOST_DEVICE constexpr unsigned width() const { return width_; }
  GPUKIT_HOST_DEVICE constexpr unsigned height() const { return height_; }
  GPUKIT_HOST_DEVICE constexpr unsigned tile_columns() const { return tile_columns_; }
  GPUKIT_HOST_DEVICE constexpr unsigned tile_rows() const { return tiles_along(height_); }

  /// Cells of storage, padding included.
  GPUKIT_HOST_DEVICE constexpr Size size() const { return Size{tile_columns_} * tile_rows() * tile_cells; }

  /// False for negative coordinates too, which convert to values past any extent.
  GPUKIT_HOST_DEVICE constexpr bool contains(Size x, Size y) const { return x < width_ && y < height_; }

  GPUKIT_HOST_DEVICE constexpr Size operator()(Size x, Size y) const {
    return index<Size>(static_cast<unsigned>(x), static_cast<unsigned>(y));
  }

  /// The same index in cheaper arithmetic. Requires size() <= 2^32.
  GPUKIT_HOST_DEVICE constexpr unsigned index32(unsigned x, unsigned y) const { return index<unsigned>(x, y); }

  GPUKIT_HOST_DEVICE constexpr bool operator==(const TiledLayout& other) const {
    return width_ == other.width_ && height_ == other.height_;
  }

 private:
  GPUKIT_HOST_DEVICE static constexpr unsigned tiles_along(Size cells) {
    return static_cast<unsigned>((cells + tile_side - 1) >> Log2Tile);
  }

  template <class Index>
  GPUKIT_HOST_DEVICE constexpr Index index(unsigned x, unsigned y) const {
    constexpr unsigned mask = tile_side - 1;
    const Index tile = Index{y >> Log2Tile} * tile_columns_ + (x >> Log2Tile);
    return (tile << (2 * Log2Tile)) | ((y & mask) << Log2Tile) | (x & mask);
  }

  unsigned width_ = 0;
  unsigned height_ = 0;
  unsigned tile_columns_ = 0;
};

/// A non-owning 2D view, passed to kernels by value. Like a pointer, a const view of mutable cells can write.
template <class T, int Log2Tile>
class TiledView {
 public:
  constexpr TiledView() = default;

  /// `data` must hold layout().size() cells.
  GPUKIT_HOST_DEVICE constexpr TiledView(T* data, Size width, Size height) : data_(data), layout_(width, height) {}
  GPUKIT_HOST_DEVICE constexpr TiledView(T* data, TiledLayout<Log2Tile> layout) : data_(data), layout_(layout) {}

  template <class Mutable>
  requires detail::same_type<const Mutable, T> GPUKIT_HOST_DEVICE constexpr TiledView(
      const TiledView<Mutable, Log2Tile>& other)
      : data_(other.data()), layout_(other.layout()) {}

  GPUKIT_HOST_DEVICE constexpr T& operator()(Size x, Size y) const {
    detail::check_bounds(x, y, width(), height());
    return data_[layout_(x, y)];
  }

  GPUKIT_HOST_DEVICE constexpr T* data() const { return data_; }
  GPUKIT_HOST_DEVICE constexpr TiledLayout<Log2Tile> layout() const { return layout_; }
  GPUKIT_HOST_DEVICE constexpr unsigned width() const { return layout_.width(); }
  GPUKIT_HOST_DEVICE constexpr unsigned height() const { return layout_.height(); }

 private:
  T* data_ = nullptr;
  TiledLayout<Log2Tile> layout_;
};

}  // namespace gpukit
