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

template <class Cells, class Visit>
void Histogram::by_slab(std::size_t first, Cells cells, Visit visit) const {
  while (!cells.empty()) {
    const std::size_t within = first % grid_.slab_cells, count = std::min(cells.size(), grid_.slab_cells - within);
    visit(slabs_.at(first / grid_.slab_cells), within, cells.first(count));
    first += count;
    cells = cells.subspan(count);
  }
}

void Histogram::read(const Queue& queue, std::size_t first, std::span<Cell> cells) const {
  by_slab(first, cells, [&](const Buffer& slab, std::size_t at, auto part) { queue.download(slab, part, at); });
}

void Histogram::write(const Queue& queue, std::size_t first, std::span<const Cell> cells) const {
  by_slab(first, cells, [&](const Buffer& slab, std::size_t at, auto part) {
    queue.write(slab, at * sizeof(Cell), std::as_bytes(part));
  });
}

}  // namespace flambeau::opencl
