#pragma once

#include <array>
#include <span>

#include "backend/opencl/arguments.hpp"
#include "backend/opencl/queue.hpp"
#include "film/histogram.hpp"

namespace flambeau::opencl {

/// A kernel takes `slabs()` and then `grid()` as its HISTOGRAM_PARAMETERS.
class Histogram {
 public:
  static constexpr std::size_t slab_count = 4;

  /// Its cells are yet to be zeroed. Throws gpukit::OutOfMemory if the device is too small for it.
  Histogram(const Queue& queue, backend::Layout layout);

  backend::Layout layout() const { return layout_; }
  std::span<const Buffer> slabs() const { return slabs_; }
  Grid grid() const { return grid_; }

  void zero(const Queue& queue) const;
  void read(const Queue& queue, std::size_t first, std::span<backend::Cell> cells) const;
  void write(const Queue& queue, std::size_t first, std::span<const backend::Cell> cells) const;

 private:
  /// Calls `visit(slab, its first cell, part of cells)` for each slab that these cells lie in.
  template <class Cells, class Visit>
  void by_slab(std::size_t first, Cells cells, Visit visit) const;

  backend::Layout layout_;
  Grid grid_;
  std::array<Buffer, slab_count> slabs_;
};

}  // namespace flambeau::opencl
