#include "backend/gpu/histogram.hpp"

#include <algorithm>

#include <gpukit/error.hpp>

#include "backend/gpu/pace.hpp"

namespace flambeau::gpu {

using backend::Cell;

Histogram::Histogram(Queue& queue, backend::Layout layout)
    : layout_(layout),
      slab_cells_(divide_up(backend::bin_count(layout), queue.traits().dialect.slabs) * backend::bin_cells) {
  std::size_t left = bytes();
  if (left > queue.traits().memory_bytes) throw gpukit::OutOfMemory("the histogram is larger than the device's memory");
  for (Buffer& slab : slabs_) left -= queue.reserve(slab, std::min(left, slab_cells_ * sizeof(Cell))).bytes;
}

Grid Histogram::grid() const {
  return {layout_.width(), layout_.height(), layout_.tile_columns(), static_cast<unsigned>(slab_cells_)};
}

void Histogram::zero(Queue& queue) const {
  for (const Buffer& slab : slabs_) queue.zero(slab);
}

template <class Cells, class Visit>
void Histogram::by_slab(std::size_t first, Cells cells, Visit visit) const {
  while (!cells.empty()) {
    const std::size_t within = first % slab_cells_, count = std::min(cells.size(), slab_cells_ - within);
    visit(slabs_.at(first / slab_cells_), within * sizeof(Cell), cells.first(count));
    first += count;
    cells = cells.subspan(count);
  }
}

void Histogram::read(Queue& queue, std::size_t first, std::span<Cell> cells) const {
  by_slab(first, cells,
          [&](const Buffer& slab, std::size_t at, auto part) { queue.read(slab, at, std::as_writable_bytes(part)); });
}

void Histogram::write(Queue& queue, std::size_t first, std::span<const Cell> cells) const {
  by_slab(first, cells,
          [&](const Buffer& slab, std::size_t at, auto part) { queue.write(slab, at, std::as_bytes(part)); });
}

}  // namespace flambeau::gpu
