// Timing and input for the benchmarks that nvcc compiles.
#pragma once

#include <gpukit/cuda.hpp>

#include "measure.hpp"
#include "support/kernels.hpp"

namespace gpukit::bench {

using test::gpu;

inline cuda::Stream& stream() {
  static cuda::Stream shared(gpu());
  return shared;
}

__host__ __device__ inline unsigned scramble(unsigned x) {
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return x ^ (x >> 16);
}

static __global__ void fill_scrambled(unsigned* words) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  words[i] = scramble(i + 1);
}

/// `count` is a multiple of 256.
inline cuda::Buffer<unsigned> random_words(std::size_t count) {
  cuda::Buffer<unsigned> words(gpu(), count);
  fill_scrambled<<<count / 256, 256, 0, stream().native()>>>(words.data());
  return words;
}

/// Times work that is queued on stream(), by the device's clock.
inline void measure(benchmark::State& state, std::size_t bytes, const std::function<void()>& work) {
  constexpr int calls = 4;
  cuda::Event start(gpu());
  cuda::Event end(gpu());
  work();
  for ([[maybe_unused]] auto iteration : state) {
    start.record(stream());
    for (int i = 0; i < calls; ++i) work();
    end.record(stream());
    state.SetIterationTime(end.seconds_since(start) / calls);
  }
  if (const cudaError_t result = cudaGetLastError(); result != cudaSuccess) throw Error(cudaGetErrorString(result));
  report_traffic(state, bytes);
}

}  // namespace gpukit::bench
