#include <iostream>

#include <gpukit/buffer2d.hpp>
#include <gpukit/cuda.hpp>
#include <gpukit/nvrtc.hpp>

constexpr const char* source = R"(
#include <gpukit/block_scan.hpp>
#include <gpukit/tiled.hpp>
extern "C" __global__ void sum_rows(gpukit::TiledView<int, 2> image) {
  __shared__ gpukit::BlockScanStorage<64, int> shared;
  int total;
  int& cell = image(threadIdx.x, blockIdx.x);
  cell = gpukit::block_inclusive_sum<64>(cell, shared, total);
})";

int main() try {
  using namespace gpukit;
  const cuda::Context gpu(0);
  cuda::Stream stream(gpu);
  const cuda::Module module(gpu, cuda::compile(source, {.architecture = gpu.info().compute_capability}));
  Buffer2D<int, 2> image(gpu, MemoryKind::device, 64, 8);
  image.fill(1);
  module.kernel("sum_rows").launch({.grid = 8, .block = 64}, stream, image.view());
  return image.map_read_only()(63, 7) == 64 ? 0 : 1;
} catch (const gpukit::Error& error) {
  std::cerr << error.what() << "\n";
  return 2;
}
