#pragma once

// A device's memory, and the ordering of work on it.

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include "backend/opencl/hardware.hpp"

namespace flambeau::opencl {

/// Copies share the object. Queued work keeps alive what it uses.
template <class Handle>
using Shared = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Owns what one of the Create functions makes of `arguments`.
template <class Create, class Release, class... Arguments>
auto make(std::string_view action, Create create, Release release, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  const auto handle = create(arguments..., &status);
  check(status, action);
  return Shared<decltype(create(arguments..., &status))>(handle, release);
}

struct Buffer {
  Shared<cl_mem> memory{};
  std::size_t bytes = 0;
};

struct Kernel {
  Shared<cl_kernel> handle{};
  int threads = 1;  ///< In each block.
};

/// The threads of a launch. A row is rounded up to whole blocks.
struct Range {
  std::size_t columns, rows = 1;
  std::size_t first_column = 0, first_row = 0;  ///< Where `get_global_id` starts.
};

class Queue {
 public:
  explicit Queue(const Hardware& hardware);

  const Hardware& hardware() const { return hardware_; }
  cl_context context() const { return context_.get(); }

  /// Drivers may put off finding the memory, so any later call can throw gpukit::OutOfMemory too.
  Buffer allocate(std::size_t bytes) const { return create(bytes, nullptr); }
  /// Kernels may only read it.
  template <class Values>
  Buffer upload(const Values& values) const {
    return create(std::span(values).size_bytes(), values.data());
  }
  /// Its size is a multiple of 16.
  void zero(const Buffer& buffer) const;
  /// Waits for all work before it.
  template <class T>
  void download(const Buffer& buffer, std::span<T> values, std::size_t first = 0) const {
    read(buffer, first * sizeof(T), std::as_writable_bytes(values));
  }
  void write(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) const;

  /// Arguments are buffers, plain values, or spans of buffers that stand for one parameter each.
  template <class... Arguments>
  void launch(const Kernel& kernel, Range range, const Arguments&... arguments) const {
    cl_uint index = 0;
    (pass(kernel, index, arguments), ...);
    enqueue(kernel, range);
  }
  void finish() const;

 private:
  Buffer create(std::size_t bytes, const void* contents) const;
  void read(const Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) const;
  void enqueue(const Kernel& kernel, Range range) const;

  static void pass(const Kernel& kernel, cl_uint& index, const Buffer& buffer);
  static void pass(const Kernel& kernel, cl_uint& index, std::span<const Buffer> buffers);
  template <class T>
  static void pass(const Kernel& kernel, cl_uint& index, const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    check(api().SetKernelArg(kernel.handle.get(), index++, sizeof value, &value), "pass an argument");
  }

  Hardware hardware_;
  Shared<cl_context> context_;
  Shared<cl_command_queue> queue_;
};

}  // namespace flambeau::opencl
