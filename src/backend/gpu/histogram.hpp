#pragma once

#include <array>
#include <span>

#include "backend/gpu/arguments.hpp"
#include "backend/gpu/queue.hpp"
#include "film/histogram.hpp"

namespace flambeau::gpu {

/// Its cells lie in up to four buffers, since OpenCL may limit one to a quarter of the memory.
class Histogram {
 public:
  Histogram() = default;
  /// Its cells are yet to be zeroed. Throws gpukit::OutOfMemory if the device is too small for it.
  Histogram(Queue& queue, backend::Layout layout);

  backend::Layout layout() const { return layout_; }
  std::size_t bytes() const { return layout_.size() * sizeof(backend::Cell); }
  Grid grid() const;
  /// A kernel's HISTOGRAM_PARAMETERS.
  Arguments arguments() const { return {slabs_[0], slabs_[1], slabs_[2], slabs_[3], grid()}; }

  void zero(Queue& queue) const;
  void read(Queue& queue, std::size_t first, std::span<backend::Cell> cells) const;
  void write(Queue& queue, std::size_t first, std::span<const backend::Cell> cells) const;

 private:
  /// Calls `visit(slab, offset in bytes, part of cells)` for each slab that these cells lie in.
  template <class Cells, class Visit>
  void by_slab(std::size_t first, Cells cells, Visit visit) const;

  backend::Layout layout_;
  std::size_t slab_cells_ = 1;
  std::array<Buffer, 4> slabs_;
};

}  // namespace flambeau::gpu
