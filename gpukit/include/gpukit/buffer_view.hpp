// Equally spaced elements whose type is known only at run time. The view compiles for the host, nvcc and NVRTC.
#pragma once

#include <gpukit/config.hpp>

namespace gpukit {

/// Non-owning, and passed to kernels by value. The default view is null.
class BufferView {
 public:
  constexpr BufferView() = default;

  /// Refuses elements that overlap, and a range that runs past 2^63 bytes.
  GPUKIT_HOST_DEVICE constexpr BufferView(void* data, Size count, Size element_bytes, Size stride)
      : data_(data), count_(count), element_bytes_(element_bytes), stride_(stride) {
    if (element_bytes == 0 || stride < element_bytes) detail::fail("a view needs 0 < element size <= stride");
    if (count > (~Size{0} >> 1) / stride) detail::fail("the size of a strided view overflows");
    if (!data && count > 0) detail::fail("a view of elements needs an address");
  }

  /// From a cuda::Buffer, a span, a vector or anything else with data() and size().
  template <class Linear>
  requires requires(Linear& linear) { static_cast<void*>(linear.data() + linear.size()); }
  GPUKIT_HOST_DEVICE constexpr BufferView(Linear& linear)
      : BufferView(linear.data(), linear.size(), sizeof(*linear.data()), sizeof(*linear.data())) {}

  GPUKIT_HOST_DEVICE constexpr explicit operator bool() const { return data_ != nullptr; }
  GPUKIT_HOST_DEVICE constexpr void* data() const { return data_; }
  GPUKIT_HOST_DEVICE constexpr Size count() const { return count_; }
  GPUKIT_HOST_DEVICE constexpr Size element_bytes() const { return element_bytes_; }
  GPUKIT_HOST_DEVICE constexpr Size stride() const { return stride_; }

  /// From the first byte of the first element to the last byte of the last.
  GPUKIT_HOST_DEVICE constexpr Size size_bytes() const { return count_ ? (count_ - 1) * stride_ + element_bytes_ : 0; }

  GPUKIT_HOST_DEVICE void* address(Size i) const {
    detail::check_bounds(i, 0, count_, 1);
    return static_cast<char*>(data_) + i * stride_;
  }

  /// Refuses a type of another size, or one that the element is not aligned for.
  template <class T>
  GPUKIT_HOST_DEVICE T& at(Size i) const {
    if (sizeof(T) != element_bytes_) detail::fail("the type's size differs from the view's element size");
    if (reinterpret_cast<Size>(address(i)) % alignof(T) != 0) detail::fail("the element is misaligned for the type");
    return *static_cast<T*>(address(i));
  }

  GPUKIT_HOST_DEVICE constexpr bool operator==(const BufferView& other) const {
    return data_ == other.data_ && count_ == other.count_ && element_bytes_ == other.element_bytes_ &&
           stride_ == other.stride_;
  }

 private:
  void* data_ = nullptr;
  Size count_ = 0;
  Size element_bytes_ = 0;
  Size stride_ = 0;
};

#ifndef __CUDACC_RTC__

/// Copies each element, leaving the gaps alone. The views must agree in count and element size, and not overlap.
void copy(BufferView from, BufferView to);

namespace cuda {

class Context;

/// The same for addresses on the host or the device. Waits for pending work, and is complete when it returns.
void copy(const Context& context, BufferView from, BufferView to);

}  // namespace cuda

#endif

}  // namespace gpukit
