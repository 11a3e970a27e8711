// What the scans of whole arrays share. DeferredView compiles for the host, nvcc and NVRTC.
#pragma once

#include <gpukit/config.hpp>

#ifndef __CUDACC_RTC__
#include <optional>
#include <utility>
#endif

namespace gpukit {

enum class ScanKind {
  inclusive,  ///< output i combines inputs 0 to i
  exclusive,  ///< output i combines the initial value and inputs 0 to i - 1
};

/// A scan whose batches have not been joined. Joining them while reading saves a pass over the data.
template <class T>
struct DeferredView {
  T* local = nullptr;          ///< each batch's own scan
  const T* offsets = nullptr;  ///< what precedes each batch, and then the grand total
  Size count = 0;
  int log2_batch = 0;

  GPUKIT_HOST_DEVICE constexpr Size batch() const { return Size{1} << log2_batch; }

  /// Output i of the whole scan. `op` must be the scan's operator.
  template <class Op = Sum>
  GPUKIT_HOST_DEVICE constexpr T operator()(Size i, Op op = {}) const {
    detail::check_bounds(i, 0, count, 1);
    return op(offsets[i >> log2_batch], local[i]);
  }

  GPUKIT_HOST_DEVICE constexpr T total() const { return offsets[(count + batch() - 1) >> log2_batch]; }
};

#ifndef __CUDACC_RTC__

/// The right to combine a deferred scan. Combining consumes it, so the offsets cannot be added twice.
template <class View>
class [[nodiscard]] Deferred {
 public:
  explicit Deferred(const View& view) : view_(view) {}
  Deferred(Deferred&& other) noexcept : view_(std::exchange(other.view_, std::nullopt)) {}
  Deferred& operator=(Deferred&& other) noexcept {
    view_ = std::exchange(other.view_, std::nullopt);
    return *this;
  }
  ~Deferred() = default;

  View view() const {
    if (!view_) throw Error("the deferred scan has already been combined or moved from");
    return *view_;
  }

 private:
  std::optional<View> view_;
};

namespace detail {

/// Rounds up without overflow.
constexpr Size groups_of(Size count, Size each) { return count / each + (count % each != 0 ? 1 : 0); }

/// Bytes in any one address space.
struct Extent {
  Size first = 0;
  Size bytes = 0;
};

template <class T>
Extent extent_of(const T* data, Size count) {
  return {reinterpret_cast<Size>(data), count * sizeof(T)};
}

/// Throws unless the output holds the input, in place or apart, and the scratch is large enough and apart from both.
void check_scan(Extent input, Extent output, Extent scratch = {}, Size scratch_needed = 0);

}  // namespace detail

#endif

}  // namespace gpukit
