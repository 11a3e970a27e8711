#include "backend/gpu/queue.hpp"

#include "backend/gpu/pace.hpp"

namespace flambeau::gpu {

const Buffer& Queue::reserve(Buffer& buffer, std::size_t bytes) {
  if (buffer.bytes < bytes) {
    buffer = {};
    buffer = allocate(bytes);
  }
  return buffer;
}

double Queue::timed(const Kernel& kernel, std::size_t blocks, const Arguments& arguments) {
  finish();
  return seconds_of([&] {
    launch(kernel, blocks, 1, arguments);
    finish();
  });
}

}  // namespace flambeau::gpu
