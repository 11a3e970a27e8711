// What the device-safe headers share. Under NVRTC none of them includes a standard or CUDA header.
#pragma once

#ifndef __CUDACC_RTC__
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <gpukit/error.hpp>
#endif

#ifdef __CUDACC__
#define GPUKIT_HOST_DEVICE __host__ __device__
#define GPUKIT_DEVICE __device__ __forceinline__
#else
#define GPUKIT_HOST_DEVICE
#endif

// Views check their indexes where assert() would. NVRTC defines no NDEBUG, so there the checks follow -G.
#ifndef GPUKIT_CHECK_BOUNDS
#if defined(__CUDACC_DEBUG__) || !(defined(NDEBUG) || defined(__CUDACC_RTC__))
#define GPUKIT_CHECK_BOUNDS 1
#else
#define GPUKIT_CHECK_BOUNDS 0
#endif
#endif

namespace gpukit {

using Size = decltype(sizeof(0));                                                    ///< std::size_t
using Offset = decltype(static_cast<char*>(nullptr) - static_cast<char*>(nullptr));  ///< std::ptrdiff_t
static_assert(sizeof(Size) == 8, "gpukit needs a 64-bit target");

/// Addition in the operands' own type: the default operator of every scan.
struct Sum {
  template <class T>
  GPUKIT_HOST_DEVICE constexpr T operator()(const T& left, const T& right) const {
    return static_cast<T>(left + right);
  }
};

namespace detail {

template <class T>
struct Identity {
  using Type = T;
};
/// Keeps a parameter out of template argument deduction, so that it converts to T.
template <class T>
using Exactly = typename Identity<T>::Type;

template <class T>
struct RemoveConst : Identity<T> {};
template <class T>
struct RemoveConst<const T> : Identity<T> {};

template <class A, class B>
constexpr bool same_type = false;
template <class A>
inline constexpr bool same_type<A, A> = true;

/// Throws on the host; prints and stops the kernel on the device.
[[noreturn]] GPUKIT_HOST_DEVICE inline void fail(const char* cause) {
#ifdef __CUDA_ARCH__
  printf("gpukit: %s\n", cause);
  __trap();
  __builtin_unreachable();
#else
  throw Error(cause);
#endif
}

/// Prints the coordinates, and stops the program or the kernel.
[[noreturn]] GPUKIT_HOST_DEVICE inline void stop_outside(long long x, long long y, long long width, long long height) {
#define GPUKIT_REPORT "gpukit: (%lld, %lld) is outside %lld x %lld\n", x, y, width, height
#ifdef __CUDA_ARCH__
  printf(GPUKIT_REPORT);
  __trap();
  __builtin_unreachable();
#else
  std::fprintf(stderr, GPUKIT_REPORT);
  std::abort();
#endif
#undef GPUKIT_REPORT
}

GPUKIT_HOST_DEVICE constexpr void check_bounds(Size x, Size y, Size width, Size height) {
  if (GPUKIT_CHECK_BOUNDS && (x >= width || y >= height)) stop_outside(x, y, width, height);
}

}  // namespace detail
}  // namespace gpukit
