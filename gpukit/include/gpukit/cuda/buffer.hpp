#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include <gpukit/cuda/context.hpp>
#include <gpukit/memory.hpp>

namespace gpukit::cuda {

namespace detail {
/// Either address may be on the host or on the device.
void copy_async(void* to, const void* from, std::size_t bytes, Stream& stream);
void zero_async(void* data, std::size_t bytes, Stream& stream);
}  // namespace detail

/// Linear memory that kernels can reach, uninitialised at first. Transfers are queued on a stream: synchronize it
/// before reading a download, or before changing the source of an upload from pinned memory.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>, "a buffer needs a trivially copyable type");

 public:
  Buffer() = default;
  Buffer(const Context& context, std::size_t count, MemoryKind kind = MemoryKind::device)
      : memory_(context, reachable(kind), gpukit::detail::checked_bytes(count, sizeof(T))) {}

  /// The device address. For the pinned and managed kinds the host may use it too.
  T* data() const { return reinterpret_cast<T*>(memory_.data()); }
  std::size_t size() const { return memory_.size() / sizeof(T); }
  MemoryKind kind() const { return memory_.kind(); }

  /// Device addresses of all the elements, or of a range that is checked.
  std::span<T> span() const { return {data(), size()}; }
  std::span<T> span(std::size_t first, std::size_t count) const {
    gpukit::detail::check_range(first, count, size());
    return {data() + first, count};
  }

  void upload(std::span<const T> source, Stream& stream, std::size_t first = 0) {
    detail::copy_async(span(first, source.size()).data(), source.data(), source.size_bytes(), stream);
  }
  void download(std::span<T> target, Stream& stream, std::size_t first = 0) const {
    detail::copy_async(target.data(), span(first, target.size()).data(), target.size_bytes(), stream);
  }
  void zero(Stream& stream) { memory_.zero(stream); }
  /// Unlike the transfers, this waits for the device's pending work and is complete when it returns.
  void fill(const T& value) { memory_.fill(std::as_bytes(std::span(&value, 1))); }

  Buffer clone(Stream& stream) const {
    if (!memory_.context()) return {};
    Buffer copy(*memory_.context(), size(), kind());
    copy.upload(span(), stream);
    return copy;
  }

 private:
  static MemoryKind reachable(MemoryKind kind) {
    if (kind == MemoryKind::host) throw Error("kernels cannot reach host memory: use device, pinned or managed");
    return kind;
  }

  gpukit::detail::Memory memory_;
};

}  // namespace gpukit::cuda
