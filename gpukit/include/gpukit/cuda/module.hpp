// Compiled code on a device, and launching it.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <type_traits>

#include <gpukit/cuda/context.hpp>

struct CUmod_st;
struct CUfunc_st;

namespace gpukit::cuda {

struct Dim3 {
  constexpr Dim3(std::size_t along_x = 1, std::size_t along_y = 1, std::size_t along_z = 1)
      : x(along_x), y(along_y), z(along_z) {}
  /// Lets a braced list hold any mix of integer types. A negative extent is refused at launch.
  template <class... Integers>
  requires(sizeof...(Integers) >= 1 && sizeof...(Integers) <= 3 &&
           (std::is_integral_v<Integers> && ...)) constexpr Dim3(Integers... extents)
      : Dim3(static_cast<std::size_t>(extents)...) {}

  std::size_t x, y, z;
};

struct Launch {
  Dim3 grid{};
  Dim3 block{};
  std::size_t shared = 0;  ///< bytes of dynamic shared memory
};

class Kernel;

namespace detail {
/// Wraps a kernel that nvcc linked into the program.
Kernel linked_kernel(const Context& context, CUfunc_st* function, const std::string& name);
}  // namespace detail

class Module {
 public:
  /// `image` is a cubin or PTX text.
  Module(const Context& context, std::span<const char> image);

  /// `name` is the symbol, so declare kernels extern "C".
  Kernel kernel(const std::string& name) const;

 private:
  Context context_;
  std::shared_ptr<CUmod_st> handle_;
};

/// Keeps its module alive.
class Kernel {
 public:
  /// An empty kernel, to be assigned later. Using it is an Error.
  Kernel() = default;

  /// Allows launches with up to `bytes` of dynamic shared memory. Needed past 48 KiB.
  void set_dynamic_shared(std::size_t bytes);
  /// How many such blocks one multiprocessor runs at once.
  int blocks_per_multiprocessor(int threads, std::size_t shared) const;
  int registers_per_thread() const;

  /// Queues the kernel; an empty grid does nothing. Arguments are passed as bytes, with no conversion. A driver of
  /// CUDA 12.4 or later lets their sizes be checked against the kernel's parameters.
  template <class... Args>
  void launch(const Launch& shape, Stream& stream, const Args&... args) const {
    static_assert((std::is_trivially_copyable_v<Args> && ...), "kernel arguments must be trivially copyable");
    const std::array<std::span<const std::byte>, sizeof...(Args)> arguments{std::as_bytes(std::span(&args, 1))...};
    launch_bytes(shape, stream, arguments);
  }
  /// The same, for a list of arguments that is made at run time.
  void launch_bytes(const Launch& shape, Stream& stream, std::span<const std::span<const std::byte>> arguments) const;

 private:
  friend class Module;
  friend Kernel detail::linked_kernel(const Context& context, CUfunc_st* function, const std::string& name);
  struct State;

  const State& current() const;

  std::shared_ptr<const State> state_;
};

}  // namespace gpukit::cuda
