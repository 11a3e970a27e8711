#include "backend/opencl/queue.hpp"

#include <algorithm>
#include <array>

namespace flambeau::opencl {
namespace {

/// Some drivers crash if the process ends while they work.
void finish_and_release(cl_command_queue queue) {
  api().Finish(queue);
  api().ReleaseCommandQueue(queue);
}

}  // namespace

Queue::Queue(const Hardware& hardware)
    : hardware_(hardware),
      context_(make("start the device", api().CreateContext, api().ReleaseContext, nullptr, 1, &hardware.handle,
                    nullptr, nullptr)),
      queue_(make("start the device", api().CreateCommandQueue, finish_and_release, context(), hardware.handle, 0)) {}

Buffer Queue::create(std::size_t bytes, const void* contents) const {
  if (bytes == 0) return {};
  if (bytes > hardware_.largest_buffer_bytes) check(CL_INVALID_BUFFER_SIZE, "make a buffer");
  const cl_mem_flags flags = contents ? CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR : CL_MEM_READ_WRITE;
  return {make("make a buffer", api().CreateBuffer, api().ReleaseMemObject, context(), flags, bytes,
               const_cast<void*>(contents)),
          bytes};
}

void Queue::zero(const Buffer& buffer) const {
  constexpr std::array<cl_uint, 4> pattern{};
  if (buffer.bytes == 0) return;
  check(api().EnqueueFillBuffer(queue_.get(), buffer.memory.get(), pattern.data(), sizeof pattern, 0, buffer.bytes, 0,
                                nullptr, nullptr),
        "clear a buffer");
}

void Queue::read(const Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) const {
  if (bytes.empty()) return;
  check(api().EnqueueReadBuffer(queue_.get(), buffer.memory.get(), CL_TRUE, offset, bytes.size(), bytes.data(), 0,
                                nullptr, nullptr),
        "read a buffer");
}

void Queue::write(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) const {
  check(api().EnqueueWriteBuffer(queue_.get(), buffer.memory.get(), CL_TRUE, offset, bytes.size(), bytes.data(), 0,
                                 nullptr, nullptr),
        "write a buffer");
}

void Queue::pass(const Kernel& kernel, cl_uint& index, const Buffer& buffer) {
  cl_mem memory = buffer.memory.get();
  check(api().SetKernelArg(kernel.handle.get(), index++, sizeof(cl_mem), &memory), "pass a buffer");
}

void Queue::pass(const Kernel& kernel, cl_uint& index, std::span<const Buffer> buffers) {
  for (const Buffer& buffer : buffers) pass(kernel, index, buffer);
}

void Queue::enqueue(const Kernel& kernel, Range range) const {
  const auto threads = static_cast<std::size_t>(kernel.threads);
  const std::array<std::size_t, 2> block{threads, 1}, first{range.first_column, range.first_row},
      all{(range.columns + threads - 1) / threads * threads, range.rows};
  check(api().EnqueueNDRangeKernel(queue_.get(), kernel.handle.get(), 2, first.data(), all.data(), block.data(), 0,
                                   nullptr, nullptr),
        "launch a kernel");
}

void Queue::finish() const { check(api().Finish(queue_.get()), "finish its work"); }

}  // namespace flambeau::opencl
