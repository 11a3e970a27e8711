#include <gpukit/buffer2d.hpp>

namespace gpukit::detail {

std::byte* Storage2D::map(bool download) {
  memory.wait();
  if (memory.kind() == MemoryKind::device) {
    Memory copy(std::nullopt, MemoryKind::host, memory.size());
    if (download) copy.copy(memory);
    staging = std::move(copy);
  }
  mapped = true;
  return memory.kind() == MemoryKind::device ? staging.data() : memory.data();
}

void Storage2D::unmap(bool upload) {
  if (upload && memory.kind() == MemoryKind::device) memory.copy(staging);
  staging = Memory();
  mapped = false;
}

void throw_outside(Size x, Size y, Size width, Size height) {
  throw Error("(" + std::to_string(static_cast<Offset>(x)) + ", " + std::to_string(static_cast<Offset>(y)) +
              ") is outside " + std::to_string(width) + " x " + std::to_string(height));
}

}  // namespace gpukit::detail
