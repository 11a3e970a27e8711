#include "backend/gpu/opencl/queue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "backend/gpu/bands.hpp"
#include "backend/gpu/modules.hpp"
#include "backend/gpu/pace.hpp"

namespace flambeau::opencl {
namespace {

using gpu::Buffer;

/// Some drivers crash if the process ends while they work.
void finish_and_release(cl_command_queue queue) {
  api().Finish(queue);
  api().ReleaseCommandQueue(queue);
}

cl_mem memory_of(const Buffer& buffer) { return static_cast<cl_mem>(buffer.handle); }

}  // namespace

gpu::Dialect dialect(const Hardware& hardware) {
  return {.header = gpu::macro("TRUSTS_NATIVE", hardware.trusts_native) +
                    gpu::macro("TAKES_PTX", hardware.understates_threads) +
                    gpu::included("gpu/opencl/kernels/dialect.cl"),
          .spread = gpu::included("gpu/opencl/kernels/spread.cl"),
          .slabs = 4};
}

gpu::Limits limits_of(const Hardware& hardware, std::size_t local_bytes) {
  // Some is left for the driver. On a CPU an atomic costs as much in local memory as anywhere.
  constexpr std::size_t reserved = 512, most_on_a_cpu = 64 << 10;
  const std::size_t bytes =
      std::max(hardware.is_gpu ? local_bytes : std::min(local_bytes, most_on_a_cpu), 4 * reserved);
  const int threads = local_bytes > hardware.local_bytes ? gpu::threads_for(local_bytes) : hardware.is_gpu ? 256 : 64;
  return {.shared_bytes = bytes - reserved,
          .threads = std::min(hardware.most_threads, threads),
          .lanes = hardware.is_gpu ? 32 : 1,
          .multiprocessors = hardware.compute_units,
          .gains_by_bins = hardware.is_gpu};
}

Queue::Queue(const Hardware& hardware, gpukit::KernelCache cache)
    : gpu::Queue({.dialect = dialect(hardware),
                  .multiprocessors = hardware.compute_units,
                  .memory_bytes = hardware.memory_bytes,
                  .plane_bytes = std::min(hardware.largest_buffer_bytes, hardware.memory_bytes / 16),
                  .sheet = {.columns = std::min(hardware.most_threads, gpu::piece_columns), .may_shrink = true}}),
      hardware_(hardware),
      context_(make("start the device", api().CreateContext, api().ReleaseContext, nullptr, 1, &hardware.handle,
                    nullptr, nullptr)),
      queue_(
          make("start the device", api().CreateCommandQueue, finish_and_release, context_.get(), hardware.handle, 0)),
      programs_(hardware_, context_.get(), std::move(cache)) {}

bool Queue::can_fill(std::size_t local_bytes) {
  const std::size_t last = local_bytes / sizeof(cl_uint) - 1;
  const std::string text = fmt::format(
      "__kernel void fill(__global uint* out, uint at) {{ volatile __local uint words[{}]; *out = words[at] = at; }}",
      last + 1);
  try {
    const Buffer out = allocate(sizeof(cl_uint));
    launch(kernel(text, "fill", {}), 1, 1, {out, static_cast<cl_uint>(last)});
    return download<cl_uint>(out, 1).front() == last;
  } catch (const gpukit::Error&) {
    return false;
  }
}

std::size_t Queue::local_bytes() {
  // Whether a driver allows more than it states is not documented, so it is tried.
  const std::size_t more = hardware_.unstated_local_bytes;
  if (local_bytes_ == 0) local_bytes_ = more > 0 && can_fill(more - 256) ? more : hardware_.local_bytes;
  return local_bytes_;
}

std::size_t Queue::spare_bytes(std::size_t histogram, std::size_t /*reused*/) {
  return std::min((hardware_.memory_bytes - histogram) / 4, hardware_.largest_buffer_bytes);
}

gpu::Blocks Queue::blocks_of(const gpu::Kernel& kernel) const {
  // How many threads the device holds at once is seldom known, so a wave has more than enough.
  const bool fills_a_unit = 2 * kernel.block.shared_bytes > local_bytes_ && local_bytes_ > hardware_.local_bytes;
  const std::uint64_t each = fills_a_unit ? 1 : gpu::divide_up(hardware_.is_gpu ? 4096 : 256, kernel.block.columns);
  return {each * hardware_.compute_units, hardware_.compute_units, kernel.block.columns};
}

Buffer Queue::allocate(std::size_t bytes) {
  if (bytes > hardware_.largest_buffer_bytes) check(CL_INVALID_BUFFER_SIZE, "make a buffer");
  const Shared<cl_mem> memory = make("make a buffer", api().CreateBuffer, api().ReleaseMemObject, context_.get(),
                                     CL_MEM_READ_WRITE, bytes, nullptr);
  return {memory, memory.get(), bytes};
}

void Queue::zero(const Buffer& buffer) {
  constexpr std::array<cl_uint, 4> pattern{};
  if (buffer.bytes == 0) return;
  check(api().EnqueueFillBuffer(queue_.get(), memory_of(buffer), pattern.data(), sizeof pattern, 0, buffer.bytes, 0,
                                nullptr, nullptr),
        "clear a buffer");
}

void Queue::read(const Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) {
  if (bytes.empty()) return;
  check(api().EnqueueReadBuffer(queue_.get(), memory_of(buffer), CL_TRUE, offset, bytes.size(), bytes.data(), 0,
                                nullptr, nullptr),
        "read a buffer");
}

void Queue::write(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  check(api().EnqueueWriteBuffer(queue_.get(), memory_of(buffer), CL_TRUE, offset, bytes.size(), bytes.data(), 0,
                                 nullptr, nullptr),
        "write a buffer");
}

Buffer Queue::texture(std::span<const std::uint32_t> texels) {
  Buffer buffer;
  return store(buffer, texels);
}

gpu::Kernel Queue::kernel(const std::string& text, const char* name, gpu::Block block) {
  const Shared<cl_kernel> kernel =
      make("find a kernel", api().CreateKernel, api().ReleaseKernel, programs_.get(text), name);
  const auto limit =
      ask<std::size_t>(api().GetKernelWorkGroupInfo, kernel.get(), hardware_.handle, CL_KERNEL_WORK_GROUP_SIZE);
  if (static_cast<std::size_t>(block.columns) > limit && !hardware_.understates_threads) {
    if (!block.may_shrink || limit == 0) {
      throw BlockTooLarge(
          fmt::format("{} cannot run the kernel {} in blocks of {}", hardware_.name, name, block.columns));
    }
    block.columns = static_cast<int>(std::bit_floor(limit));
  }
  return {kernel, block};
}

void Queue::launch(const gpu::Kernel& kernel, std::size_t across, std::size_t down, const gpu::Arguments& arguments) {
  const auto handle = static_cast<cl_kernel>(kernel.owner.get());
  cl_uint index = 0;
  for (const std::vector<std::byte>& value : arguments.values())
    check(api().SetKernelArg(handle, index++, value.size(), value.data()), "pass an argument");
  const std::array block{std::size_t(kernel.block.columns), std::size_t(kernel.block.rows)};
  const std::array all{across * block[0], down * block[1]};
  check(api().EnqueueNDRangeKernel(queue_.get(), handle, 2, nullptr, all.data(), block.data(), 0, nullptr, nullptr),
        "launch a kernel");
}

void Queue::finish() { check(api().Finish(queue_.get()), "finish its work"); }

}  // namespace flambeau::opencl
