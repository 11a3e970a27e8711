// The untyped allocation beneath every owning buffer.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include <gpukit/cuda/context.hpp>

namespace gpukit {

enum class MemoryKind {
  host,     ///< ordinary memory; needs no GPU, and kernels cannot reach it
  device,   ///< the GPU's own memory; the host reaches it through a copy
  pinned,   ///< page-locked host memory that kernels reach in place, at the same address
  managed,  ///< migrates between host and device on demand
};

namespace detail {

/// count * each, or an Error if that overflows.
std::size_t checked_bytes(std::size_t count, std::size_t each);

/// Throws unless [first, first + count) lies within [0, size).
void check_range(std::size_t first, std::size_t count, std::size_t size);

/// Equal runs of bytes, each `pitch` bytes after the last.
struct Rows {
  std::size_t offset = 0;
  std::size_t pitch = 0;
};

/// Aligned to at least 64 bytes. Host memory starts as zeros, the other kinds uninitialised.
class Memory {
 public:
  static constexpr std::size_t alignment = 64;

  Memory() = default;
  /// `context` may be empty for MemoryKind::host alone.
  Memory(const std::optional<cuda::Context>& context, MemoryKind kind, std::size_t bytes);
  Memory(Memory&& other) noexcept { swap(other); }
  Memory& operator=(Memory&& other) noexcept {
    Memory(std::move(other)).swap(*this);
    return *this;
  }
  ~Memory();

  std::byte* data() const { return data_; }
  std::size_t size() const { return size_; }
  MemoryKind kind() const { return kind_; }
  const std::optional<cuda::Context>& context() const { return context_; }

  void zero(cuda::Stream& stream);
  /// Makes a new allocation of any kind zero, without waiting for unrelated work.
  void zero_fresh();

  /// Waits for the device's pending work, unless this is host memory.
  void wait() const;

  // These wait for pending work, and are complete when they return.
  void fill(std::span<const std::byte> pattern);
  /// `source` is of the same kind, or one of the two is host memory.
  void copy_rows(Rows to, const Memory& source, Rows from, std::size_t row_bytes, std::size_t rows);
  void copy(const Memory& source) { copy_rows({}, source, {}, size_, 1); }

 private:
  void swap(Memory& other) noexcept;

  std::optional<cuda::Context> context_;
  MemoryKind kind_ = MemoryKind::host;
  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace detail
}  // namespace gpukit
