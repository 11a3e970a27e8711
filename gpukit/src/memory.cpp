#include <gpukit/memory.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>
#include <string>
#include <utility>

#include <gpukit/buffer_view.hpp>

#include "driver.hpp"
#include "system.hpp"

namespace gpukit::detail {
namespace {

void* allocate_host(std::size_t bytes) {
  void* const data =
      bytes >= huge_page ? map_pages(bytes) : operator new (bytes, std::align_val_t{Memory::alignment}, std::nothrow);
  if (!data) throw OutOfMemory("cannot allocate " + std::to_string(bytes) + " bytes of host memory");
  return bytes >= huge_page ? data : std::memset(data, 0, bytes);
}

void* allocate_cuda(const cuda::Context& context, MemoryKind kind, std::size_t bytes) {
  constexpr unsigned portable_and_mapped = 1 | 2;
  constexpr unsigned attach_global = 1;
  const cuda::Driver& api = cuda::driver(context);
  const std::string action = "allocate " + std::to_string(bytes) + " bytes of ";
  void* data = nullptr;
  if (kind == MemoryKind::device) {
    cuda::check(api.allocate_device(&data, bytes), action + "device memory");
  } else if (kind == MemoryKind::pinned) {
    cuda::check(api.allocate_pinned(&data, bytes, portable_and_mapped), action + "pinned memory");
  } else {
    cuda::check(api.allocate_managed(&data, bytes, attach_global), action + "managed memory");
  }
  return data;
}

}  // namespace

std::size_t checked_bytes(std::size_t count, std::size_t each) {
  if (count > PTRDIFF_MAX / each) {
    throw Error("the size of " + std::to_string(count) + " elements of " + std::to_string(each) + " bytes overflows");
  }
  return count * each;
}

void check_range(std::size_t first, std::size_t count, std::size_t size) {
  if (first > size || count > size - first) {
    throw Error(std::to_string(count) + " elements starting at " + std::to_string(first) +
                " do not fit in a buffer of " + std::to_string(size));
  }
}

Memory::Memory(const std::optional<cuda::Context>& context, MemoryKind kind, std::size_t bytes)
    : context_(kind == MemoryKind::host ? std::nullopt : context), kind_(kind), size_(bytes) {
  if (bytes == 0) return;
  data_ = static_cast<std::byte*>(context_ ? allocate_cuda(*context_, kind, bytes) : allocate_host(bytes));
}

Memory::~Memory() {
  if (!data_) return;
  if (context_) {
    const cuda::Driver& api = cuda::ContextAccess::quietly(*context_);
    (kind_ == MemoryKind::pinned ? api.free_pinned : api.free_device)(data_);
  } else if (size_ >= huge_page) {
    unmap_pages(data_, size_);
  } else {
    operator delete (data_, std::align_val_t{alignment});
  }
}

void Memory::swap(Memory& other) noexcept {
  std::swap(context_, other.context_);
  std::swap(kind_, other.kind_);
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
}

void Memory::wait() const {
  if (context_) context_->synchronize();
}

void Memory::zero(cuda::Stream& stream) {
  if (size_ == 0) return;
  if (!context_) throw Error("a stream cannot reach host memory");
  cuda::detail::zero_async(data_, size_, stream);
}

void Memory::zero_fresh() {
  if (size_ == 0 || !context_) return;
  cuda::Stream stream(*context_);
  zero(stream);
  stream.synchronize();
}

void Memory::fill(std::span<const std::byte> pattern) {
  if (size_ == 0) return;
  Memory first(std::nullopt, MemoryKind::host, pattern.size());
  std::copy(pattern.begin(), pattern.end(), first.data_);
  copy_rows({}, first, {}, pattern.size(), 1);
  for (std::size_t done = pattern.size(); done < size_; done *= 2) {
    copy_rows({done, 0}, *this, {}, std::min(done, size_ - done), 1);
  }
}

void Memory::copy_rows(Rows to, const Memory& source, Rows from, std::size_t row_bytes, std::size_t rows) {
  if (row_bytes == 0 || rows == 0) return;
  const BufferView target(data_ + to.offset, rows, row_bytes, std::max(to.pitch, row_bytes));
  const BufferView origin(source.data_ + from.offset, rows, row_bytes, std::max(from.pitch, row_bytes));
  const Memory& governing = context_ ? *this : source;
  if (governing.kind_ == MemoryKind::device) return cuda::copy(*governing.context_, origin, target);
  governing.wait();
  gpukit::copy(origin, target);
}

}  // namespace gpukit::detail

void gpukit::cuda::detail::copy_async(void* to, const void* from, std::size_t bytes, Stream& stream) {
  if (bytes > 0) check(driver(stream.context()).copy(to, from, bytes, stream.native()), "copy to or from the device");
}

void gpukit::cuda::detail::zero_async(void* data, std::size_t bytes, Stream& stream) {
  if (bytes > 0) check(driver(stream.context()).set_bytes(data, 0, bytes, stream.native()), "clear device memory");
}
