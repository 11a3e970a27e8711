#include <numeric>

#include "support/support.hpp"

namespace gpukit::test {
namespace {

const KernelSource driver_kernels(R"(
extern "C" __global__ void reverse(int* values, int count) {
  extern __shared__ int staged[];
  for (int i = threadIdx.x; i < count; i += blockDim.x) staged[i] = values[i];
  __syncthreads();
  for (int i = threadIdx.x; i < count; i += blockDim.x) values[i] = staged[count - 1 - i];
}
)");

using GpuDriver = WithGpu;
/// These make the driver itself report errors, which compute-sanitizer would count.
using GpuDriverErrors = WithGpu;

TEST(Kernel, AnEmptyOneIsAnError) { EXPECT_ERROR(cuda::Kernel().registers_per_thread(), "the kernel is empty"); }

TEST_F(GpuDriver, DescribesTheDevice) {
  const cuda::DeviceInfo info = cuda::devices().at(0);
  EXPECT_EQ(info.name, gpu().info().name);
  EXPECT_TRUE(info.compute_capability >= 50 && info.multiprocessors > 0 && info.l2_bytes > 0);
  EXPECT_GE(info.shared_memory_per_multiprocessor, info.shared_memory_per_block);
  EXPECT_LT(gpu().free_memory(), info.total_memory);
  EXPECT_ERROR(cuda::Context(999), "there is no CUDA device 999");
}

TEST_F(GpuDriver, TransfersRangesOfEachKind) {
  for (const MemoryKind kind : {MemoryKind::device, MemoryKind::pinned, MemoryKind::managed}) {
    cuda::Buffer<int> buffer(gpu(), 5, kind);
    buffer.fill(9);
    const std::vector<int> part{1, 2};
    buffer.upload(part, stream(), 2);
    const cuda::Buffer<int> copy = buffer.clone(stream());
    buffer.zero(stream());
    EXPECT_EQ(to_host(copy), (std::vector{9, 9, 1, 2, 9}));
    EXPECT_EQ(to_host(buffer), std::vector(5, 0));
    EXPECT_ERROR(buffer.upload(part, stream(), 4), "do not fit");
  }
  EXPECT_ERROR(cuda::Buffer<int>(gpu(), 1, MemoryKind::host), "cannot reach host memory");
  EXPECT_ERROR(cuda::Buffer<int>(gpu(), -1), "overflows");
}

TEST_F(GpuDriver, EventsOrderAndTimeStreams) {
  constexpr int count = 15000;
  const std::vector<int> values = random_values<int>(count);
  const cuda::Buffer<int> buffer = to_device(values);
  cuda::Kernel reverse = driver_kernels.load().kernel("reverse");
  reverse.set_dynamic_shared(count * sizeof(int));
  EXPECT_GE(reverse.blocks_per_multiprocessor(64, count * sizeof(int)), 1);
  EXPECT_GT(reverse.registers_per_thread(), 0);

  cuda::Stream other(gpu());
  cuda::Event start(gpu());
  cuda::Event end(gpu());
  start.record(other);
  reverse.launch({.block = 64, .shared = count * sizeof(int)}, other, buffer.data(), count);
  end.record(other);
  stream().wait(end);
  EXPECT_TRUE(same(to_host(buffer), {values.rbegin(), values.rend()}));
  EXPECT_TRUE(end.done());
  EXPECT_GT(end.seconds_since(start), 0);
}

TEST_F(GpuDriverErrors, NameTheirCause) {
  const cuda::Module module = driver_kernels.load();
  cuda::Kernel reverse = module.kernel("reverse");
  int* none = nullptr;
  EXPECT_ERROR(module.kernel("absent"), "find the kernel 'absent'");
  EXPECT_ERROR(reverse.launch({}, stream(), none, 0L), "argument 2 has 8 bytes, and the kernel takes 4");
  EXPECT_ERROR(reverse.launch({}, stream(), none, 0, 0), "it takes 2");
  EXPECT_ERROR(reverse.launch({}, stream(), none), "with 1 arguments");
  EXPECT_ERROR(reverse.launch({.grid = -1}, stream(), none, 0), "out of range");
  EXPECT_ERROR(reverse.launch({.block = 2048}, stream(), none, 0), "block 2048x1x1");
  EXPECT_ERROR(reverse.set_dynamic_shared(1 << 30), "the device allows");
  EXPECT_ERROR(cuda::Module(gpu(), std::string("not code")), "load compiled code");
  EXPECT_THROW(cuda::Buffer<char>(gpu(), std::size_t{1} << 50), OutOfMemory);
}

}  // namespace
}  // namespace gpukit::test
