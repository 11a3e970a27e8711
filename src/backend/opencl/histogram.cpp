#include "backend/opencl/histogram.hpp"

#include <algorithm>

#include <gpukit/error.hpp>

namespace flambeau::opencl {

using backend::Cell;

Histogram::Histogram(const Queue& queue, backend::Layout layout)
    : layout_(layout),
      grid_{layout.width(), layout.height(), layout.tile_columns(),
            (backend::bin_count(layout) + 3) / 4 * backend::bin_cells} {
  std::size_t left = layout.size() * sizeof(Cell);
  if (left > queue.hardware().memory_bytes)
    throw gpukit::OutOfMemory("the histogram is larger than the device's memory");
  for (Buffer& slab : slabs_) {
    slab = queue.allocate(std::min(left, grid_.slab_cells * sizeof(Cell)));
    left -= slab.bytes;
  }
}

void Histogram::zero(const Queue& queue) const {
  for (const Buffer& slab : slabs_) queue.zero(slab);
}

std::vector<Cell> Histogram::cells(const Queue& queue) const {
  std::vector<Cell> all(layout_.size());
  std::span<Cell> left(all);
  for (const Buffer& slab : slabs_) {
    queue.download(slab, left.first(slab.bytes / sizeof(Cell)));
    left = left.subspan(slab.bytes / sizeof(Cell));
  }
  return all;
}

}  // namespace flambeau::opencl
