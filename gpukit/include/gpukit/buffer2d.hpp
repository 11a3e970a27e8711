// The owner of tiled 2D storage.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include <gpukit/memory.hpp>
#include <gpukit/tiled.hpp>

namespace gpukit {

enum class Access {
  read_write,
  write_discard,  ///< skips the download: cells that are not written hold unspecified values afterwards
};

namespace detail {

/// Shared by a buffer and its mapping, so that either may be moved or destroyed first.
struct Storage2D {
  explicit Storage2D(Memory allocated) : memory(std::move(allocated)) {}

  /// Returns the host's address of the cells.
  std::byte* map(bool download);
  void unmap(bool upload);

  Memory memory;
  Memory staging;  ///< the host's copy of device memory, while mapped
  bool mapped = false;
};

[[noreturn]] void throw_outside(Size x, Size y, Size width, Size height);

}  // namespace detail

template <class T, int Log2Tile>
class Buffer2D;

/// The host's access to a Buffer2D, until unmap() or the end of its scope. A mapping of const T uploads nothing.
template <class T, int Log2Tile>
class Mapping {
 public:
  Mapping(Mapping&&) noexcept = default;
  Mapping& operator=(Mapping&&) = delete;
  ~Mapping() {
    try {
      if (storage_) unmap();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the device has failed, and its next use says so.
    }
  }

  /// Checked in every build.
  T& operator()(Size x, Size y) const {
    if (!view().layout().contains(x, y)) detail::throw_outside(x, y, view_.width(), view_.height());
    return view_(x, y);
  }

  /// Host addresses, for loops that need no check.
  TiledView<T, Log2Tile> view() const {
    if (!storage_) throw Error("the buffer is no longer mapped");
    return view_;
  }

  /// Ends the mapping early. Unlike the destructor it reports a failed upload, and then stays mapped.
  void unmap() {
    if (!storage_) throw Error("cannot unmap a buffer that is not mapped");
    storage_->unmap(!std::is_const_v<T>);
    storage_.reset();
  }

 private:
  friend class Buffer2D<std::remove_const_t<T>, Log2Tile>;

  Mapping(std::shared_ptr<detail::Storage2D> storage, TiledLayout<Log2Tile> layout, bool download)
      : storage_(std::move(storage)), view_(reinterpret_cast<T*>(storage_->map(download)), layout) {}

  std::shared_ptr<detail::Storage2D> storage_;
  TiledView<T, Log2Tile> view_;
};

/// Cells start as zero bytes. Mapping, filling, cloning and resizing first wait for the device's pending work.
template <class T, int Log2Tile>
class Buffer2D {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T>, "cells must be trivially copyable and mutable");
  static_assert(alignof(T) <= detail::Memory::alignment, "cells can be aligned to at most 64 bytes");

 public:
  using Layout = TiledLayout<Log2Tile>;

  Buffer2D() = default;
  /// Host memory. It never touches CUDA, and a large buffer's pages cost nothing until they are used.
  Buffer2D(Size width, Size height) : Buffer2D(std::nullopt, MemoryKind::host, Layout(width, height)) {}
  Buffer2D(const cuda::Context& context, MemoryKind kind, Size width, Size height)
      : Buffer2D(std::optional(context), kind, Layout(width, height)) {}

  Buffer2D(Buffer2D&& other) noexcept
      : layout_(std::exchange(other.layout_, {})), storage_(std::move(other.storage_)) {}
  Buffer2D& operator=(Buffer2D&& other) noexcept {
    layout_ = std::exchange(other.layout_, {});
    storage_ = std::exchange(other.storage_, nullptr);
    return *this;
  }
  ~Buffer2D() = default;

  /// False when default-constructed, released or moved from. Such a buffer is 0 x 0.
  bool created() const { return storage_ != nullptr; }
  bool mapped() const { return storage_ && storage_->mapped; }
  void release() noexcept { *this = Buffer2D(); }

  unsigned width() const { return layout_.width(); }
  unsigned height() const { return layout_.height(); }
  Layout layout() const { return layout_; }
  MemoryKind kind() const { return storage_ ? storage_->memory.kind() : MemoryKind::host; }
  std::optional<cuda::Context> context() const { return storage_ ? storage_->memory.context() : std::nullopt; }

  /// The storage's own addresses: a kernel's for the device kind, the host's for the host kind, and both for the rest.
  T* data() { return cells(); }
  const T* data() const { return cells(); }
  TiledView<T, Log2Tile> view() { return {cells(), layout_}; }
  TiledView<const T, Log2Tile> view() const { return {cells(), layout_}; }

  /// A buffer has one mapping at a time. Device memory is copied; the other kinds are mapped in place.
  [[nodiscard]] Mapping<T, Log2Tile> map(Access access = Access::read_write) {
    idle_memory("map");
    return {storage_, layout_, access == Access::read_write};
  }
  [[nodiscard]] Mapping<const T, Log2Tile> map_read_only() const {
    idle_memory("map");
    return {storage_, layout_, true};
  }

  /// Queued on the stream. The host kind has no stream: use fill().
  void zero(cuda::Stream& stream) { idle_memory("zero").zero(stream); }
  void fill(const T& value) { idle_memory("fill").fill(std::as_bytes(std::span(&value, 1))); }

  Buffer2D clone() const {
    const detail::Memory& memory = idle_memory("clone");
    Buffer2D copy(memory.context(), memory.kind(), layout_);
    copy.storage_->memory.copy(memory);
    return copy;
  }

  /// Keeps the cells that both sizes share; new ones are `new_cells`, or zero. A failure changes nothing.
  void resize(Size new_width, Size new_height, const std::optional<T>& new_cells = std::nullopt) {
    const detail::Memory& memory = idle_memory("resize");
    const Layout new_layout(new_width, new_height);
    if (new_layout == layout_) return;
    Buffer2D resized(memory.context(), memory.kind(), new_layout);
    if (new_cells) resized.fill(*new_cells);
    copy_overlap_to(resized);
    *this = std::move(resized);
  }

 private:
  Buffer2D(const std::optional<cuda::Context>& context, MemoryKind kind, Layout layout)
      : layout_(layout),
        storage_(std::make_shared<detail::Storage2D>(
            detail::Memory(context, kind, detail::checked_bytes(layout.size(), sizeof(T))))) {
    storage_->memory.zero_fresh();
  }

  T* cells() const { return storage_ ? reinterpret_cast<T*>(storage_->memory.data()) : nullptr; }

  detail::Memory& idle_memory(const char* action) const {
    if (!storage_) throw Error(std::string("cannot ") + action + " a buffer that has not been created");
    if (storage_->mapped) throw Error(std::string("cannot ") + action + " a buffer while it is mapped");
    return storage_->memory;
  }

  /// Copies no cell outside the overlap, so one that a shrink cut off never comes back.
  void copy_overlap_to(Buffer2D& target) const {
    constexpr Size side = Layout::tile_side;
    constexpr Size tile = Layout::tile_cells;
    const Size columns = std::min(width(), target.width());
    const Size rows = std::min(height(), target.height());
    const Size to_band = target.layout_.tile_columns() * tile;
    const Size from_band = layout_.tile_columns() * tile;
    const auto copy = [&](Size x, Size y, Size run, Size runs, Size to_pitch, Size from_pitch) {
      target.storage_->memory.copy_rows({target.layout_(x, y) * sizeof(T), to_pitch * sizeof(T)}, storage_->memory,
                                        {layout_(x, y) * sizeof(T), from_pitch * sizeof(T)}, run * sizeof(T), runs);
    };
    // Whole tiles, then the tiles cut by the bottom edge, then each row of the tiles cut by the right edge.
    copy(0, 0, columns / side * tile, rows / side, to_band, from_band);
    copy(0, rows - rows % side, rows % side * side, columns / side, tile, tile);
    for (Size y = 0; y < std::min(side, rows); ++y) {
      copy(columns - columns % side, y, columns % side, (rows - y + side - 1) / side, to_band, from_band);
    }
  }

  Layout layout_;
  std::shared_ptr<detail::Storage2D> storage_;
};

}  // namespace gpukit
