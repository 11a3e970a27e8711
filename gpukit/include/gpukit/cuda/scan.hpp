// Prefix scans of device memory.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <type_traits>

#include <gpukit/cuda/buffer.hpp>
#include <gpukit/cuda/module.hpp>
#include <gpukit/kernel_cache.hpp>
#include <gpukit/scan/kernels.hpp>

namespace gpukit::cuda {

namespace detail {

using gpukit::detail::ScanStep;
using ScanKernels = std::array<Kernel, gpukit::detail::scan_steps>;

ScanKernels compile_scan(const Context& context, std::string_view source, Size bytes, Size alignment,
                         const KernelCache& cache);
std::string sum_source(bool floating, Size bytes);
void check_scan_scratch(const void* scratch);

#ifdef __CUDACC__
template <class T, class Op, ScanStep Step>
__global__ void __launch_bounds__(gpukit::detail::ScanShape<T>::threads)
    scan_kernel(const gpukit::detail::ScanArguments<T> job) {
  gpukit::detail::scan_step<T, Op, Step>(job);
}

template <class T, class Op, ScanStep Step>
Kernel linked_scan_kernel(const Context& context) {
  context.make_current();
  cudaFunction_t function = nullptr;
  const cudaError_t result = cudaGetFuncBySymbol(&function, reinterpret_cast<const void*>(scan_kernel<T, Op, Step>));
  if (result != cudaSuccess) throw Error(std::string("cannot load the scan's kernel: ") + cudaGetErrorString(result));
  return linked_kernel(context, function, "scan");
}
#endif

}  // namespace detail

/// The kernels for one type and operator. The operator must be associative and need not commute. Every span and
/// pointer is a device address. The output is either the input itself or apart from it, and may be longer. Calls queue
/// their work on the stream, and calls that may run at the same time need separate scratch.
template <class T>
class Scan {
  static_assert(std::is_trivially_copyable_v<T>, "a CUDA scan needs a trivially copyable type");
  using Shape = gpukit::detail::ScanShape<T>;
  using Job = gpukit::detail::ScanArguments<T>;
  using Step = detail::ScanStep;

 public:
  /// Sums, compiled by NVRTC. Integers wrap.
  explicit Scan(const Context& context, const KernelCache& cache = KernelCache({})) requires(std::is_arithmetic_v<T> &&
                                                                                             !std::is_same_v<T, bool>)
      : Scan(context, detail::sum_source(std::is_floating_point_v<T>, sizeof(T)), cache) {}

  /// `source` is CUDA C++ for NVRTC. It defines `Value`, laid out as T is, and the function object type `Operator`.
  Scan(const Context& context, std::string_view source, const KernelCache& cache = KernelCache({}))
      : kernels_(detail::compile_scan(context, source, sizeof(T), alignof(T), cache)) {}

#ifdef __CUDACC__
  /// Under nvcc: kernels compiled with the caller's own code, which need no NVRTC. Op has no state.
  template <class Op = Sum>
  static Scan linked(const Context& context) {
    static_assert(std::is_empty_v<Op>, "a scan's operator cannot carry state");
    return Scan({detail::linked_scan_kernel<T, Op, Step::single_pass>(context),
                 detail::linked_scan_kernel<T, Op, Step::batches>(context),
                 detail::linked_scan_kernel<T, Op, Step::offsets>(context),
                 detail::linked_scan_kernel<T, Op, Step::combine>(context)});
  }
#endif

  /// The scratch that inclusive() and exclusive() need. It must be aligned to 8 bytes, and may hold anything.
  static constexpr Size scratch_bytes(Size count) {
    return tiles(count) > 1 ? (1 + tiles(count)) * Shape::status_words * sizeof(unsigned long long) : 0;
  }

  /// One pass. `total`, if not null, receives the grand total: T{} for no input.
  void inclusive(std::span<const T> input, std::span<T> output, std::span<std::byte> scratch, Stream& stream,
                 T* total = nullptr) const {
    single_pass(ScanKind::inclusive, input, output, T{}, scratch, stream, total);
  }

  /// One pass. The grand total starts from `initial` too.
  void exclusive(std::span<const T> input, std::span<T> output, const T& initial, std::span<std::byte> scratch,
                 Stream& stream, T* total = nullptr) const {
    single_pass(ScanKind::exclusive, input, output, initial, scratch, stream, total);
  }

  /// The elements that deferred() needs in `offsets`.
  static constexpr Size offset_count(Size count) { return tiles(count) + 1; }

  /// Scans each batch alone. `identity` must leave any value unchanged under the operator. Unlike the single pass,
  /// this rounds floating-point sums the same way on every run.
  Deferred<DeferredView<T>> deferred(ScanKind kind, std::span<const T> input, std::span<T> output, std::span<T> offsets,
                                     Stream& stream, const T& identity = {}) const {
    gpukit::detail::check_scan(extent(input), extent(output), extent(offsets), offset_count(input.size()) * sizeof(T));
    const Job job{input.data(), output.data(), input.size(), nullptr, offsets.data(), identity, kind};
    launch(Step::batches, tiles(job.count), job, stream);
    launch(Step::offsets, 1, job, stream);
    return Deferred(DeferredView<T>{output.data(), offsets.data(), input.size(), Shape::log2_tile});
  }

  /// Adds the offsets, so that the output holds the whole scan.
  void combine(Deferred<DeferredView<T>> deferred, Stream& stream) const {
    const DeferredView<T> view = deferred.view();
    if (view.log2_batch != Shape::log2_tile) throw Error("the deferred scan was not made by a CUDA scan");
    launch(Step::combine, tiles(view.count),
           {nullptr, view.local, view.count, nullptr, const_cast<T*>(view.offsets), T{}, ScanKind::inclusive}, stream);
  }

 private:
  explicit Scan(detail::ScanKernels kernels) : kernels_(std::move(kernels)) {}

  static constexpr Size tiles(Size count) { return gpukit::detail::groups_of(count, Shape::tile); }

  template <class Element>
  static gpukit::detail::Extent extent(std::span<Element> range) {
    return gpukit::detail::extent_of(range.data(), range.size());
  }

  void launch(Step step, Size blocks, const Job& job, Stream& stream) const {
    kernels_[static_cast<int>(step)].launch({.grid = blocks, .block = Shape::threads}, stream, job);
  }

  void single_pass(ScanKind kind, std::span<const T> input, std::span<T> output, const T& initial,
                   std::span<std::byte> scratch, Stream& stream, T* total) const {
    const Size needed = scratch_bytes(input.size());
    gpukit::detail::check_scan(extent(input), extent(output), extent(scratch), needed);
    detail::check_scan_scratch(scratch.data());
    detail::zero_async(scratch.data(), needed, stream);
    auto* status = reinterpret_cast<unsigned long long*>(scratch.data());
    const Job job{input.data(), output.data(), input.size(), status, total, initial, kind};
    launch(Step::single_pass, tiles(job.count), job, stream);
    // With no batches, this step only writes the initial value.
    if (input.empty() && total) launch(Step::offsets, 1, job, stream);
  }

  detail::ScanKernels kernels_;
};

}  // namespace gpukit::cuda
