// Sums of 2^N 32-bit words: gpukit against CUB and a plain copy.
#include <cub/device/device_scan.cuh>

#include <gpukit/cuda/scan.hpp>

#include "measure_cuda.hpp"

namespace gpukit::bench {
namespace {

/// Output i less output i - 1 must be input i.
__global__ void count_errors(const unsigned* input, DeferredView<unsigned> output, unsigned* errors) {
  const Size i = Size{blockIdx.x} * blockDim.x + threadIdx.x;
  if (output(i) - (i > 0 ? output(i - 1) : 0) != input[i]) atomicAdd(errors, 1);
}

struct Problem {
  explicit Problem(const benchmark::State& state) : count(Size{1} << state.range(0)) { output.zero(stream()); }

  void check(DeferredView<unsigned> result) const {
    cuda::Buffer<unsigned> errors(gpu(), 1, MemoryKind::pinned);
    errors.zero(stream());
    count_errors<<<count / 256, 256, 0, stream().native()>>>(input.data(), result, errors.data());
    stream().synchronize();
    if (*errors.data() > 0) throw Error("the scan is wrong");
  }

  void check() const {
    cuda::Buffer<unsigned> no_offset(gpu(), 1);
    no_offset.zero(stream());
    check({output.data(), no_offset.data(), count, 62});
  }

  Size count;
  Size bytes = 2 * count * sizeof(unsigned);
  cuda::Buffer<unsigned> input = random_words(count);
  cuda::Buffer<unsigned> output{gpu(), count};
};

const cuda::Scan<unsigned>& scan() {
  static const cuda::Scan<unsigned> compiled(gpu());
  return compiled;
}

void single_pass(benchmark::State& state) {
  const Problem p(state);
  const cuda::Buffer<std::byte> scratch(gpu(), scan().scratch_bytes(p.count));
  measure(state, p.bytes, [&] { scan().inclusive(p.input.span(), p.output.span(), scratch.span(), stream()); });
  p.check();
}

void deferred(benchmark::State& state) {
  const Problem p(state);
  const cuda::Buffer<unsigned> offsets(gpu(), scan().offset_count(p.count));
  DeferredView<unsigned> view;
  measure(state, p.bytes, [&] {
    view = scan().deferred(ScanKind::inclusive, p.input.span(), p.output.span(), offsets.span(), stream()).view();
  });
  p.check(view);
}

void cub_scan(benchmark::State& state) {
  const Problem p(state);
  std::size_t bytes = 0;
  const auto run = [&](void* scratch) {
    cub::DeviceScan::InclusiveSum(scratch, bytes, p.input.data(), p.output.data(), static_cast<int>(p.count),
                                  stream().native());
  };
  run(nullptr);
  const cuda::Buffer<std::byte> scratch(gpu(), bytes);
  measure(state, p.bytes, [&] { run(scratch.data()); });
  p.check();
}

void plain_copy(benchmark::State& state) {
  Problem p(state);
  measure(state, p.bytes, [&] { p.output.upload(p.input.span(), stream()); });
}

[[maybe_unused]] const bool registered = [] {
  add("cuda_scan/gpukit", single_pass)->DenseRange(12, 30, 2)->UseManualTime();
  add("cuda_scan/deferred", deferred)->DenseRange(12, 30, 2)->UseManualTime();
  add("cuda_scan/cub", cub_scan)->DenseRange(12, 30, 2)->UseManualTime();
  add("cuda_scan/copy", plain_copy)->DenseRange(12, 30, 2)->UseManualTime();
  return true;
}();

}  // namespace
}  // namespace gpukit::bench
