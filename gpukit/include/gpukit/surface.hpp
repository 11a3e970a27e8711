// A kernel's access to a 2D CUDA surface. Compiles for the host, nvcc and NVRTC; only the device can read and write.
#pragma once

#include <gpukit/hints/access.hpp>

namespace gpukit {

/// What an access outside the surface does.
enum class Border {
  trap,   ///< prints the coordinates and stops the kernel
  clamp,  ///< uses the nearest cell
  zero,   ///< reads zero bytes, and writes nothing
};

namespace detail {

template <class T>
concept SurfaceWord = __is_trivially_copyable(T) && sizeof(T) <= 16 && (sizeof(T) & (sizeof(T) - 1)) == 0;

template <class T, class Field, Size ByteOffset>
concept SurfaceField = SurfaceWord<Field> && ByteOffset % sizeof(Field) == 0 && ByteOffset < sizeof(T) &&
                       sizeof(Field) <= sizeof(T);

struct SurfaceAccess;

#ifdef __CUDACC__
/// The types for which CUDA declares its surface functions.
template <Size Bytes>
struct SurfaceBits : Unsigned<Bytes> {};
template <>
struct SurfaceBits<16> : Identity<uint4> {};
#endif

}  // namespace detail

/// Cells of 1, 2, 4, 8 or 16 bytes, moved as raw bits. Comes from cuda::Surface or cuda::surface_view(); the default
/// view is null and 0 x 0. A kernel need not see its own writes.
template <detail::SurfaceWord T>
class SurfaceView {
 public:
  constexpr SurfaceView() = default;

  GPUKIT_HOST_DEVICE constexpr explicit operator bool() const { return handle_ != 0; }
  /// The cudaSurfaceObject_t.
  GPUKIT_HOST_DEVICE constexpr unsigned long long native() const { return handle_; }
  GPUKIT_HOST_DEVICE constexpr unsigned width() const { return width_; }
  GPUKIT_HOST_DEVICE constexpr unsigned height() const { return height_; }

#ifdef __CUDACC__
  template <Border Policy = Border::trap>
  GPUKIT_DEVICE T read(Offset x, Offset y) const {
    typename detail::SurfaceBits<sizeof(T)>::Type bits{};
    if (resolve<Policy>(x, y)) surf2Dread(&bits, handle_, static_cast<int>(x * sizeof(T)), static_cast<int>(y));
    T value;
    memcpy(static_cast<void*>(&value), &bits, sizeof(T));
    return value;
  }

  template <Border Policy = Border::trap>
  GPUKIT_DEVICE void write(Offset x, Offset y, const T& value) const {
    write_field<0, Policy>(x, y, value);
  }

  /// Writes part of a cell. The field has one of the cell sizes, and ByteOffset is a multiple of it.
  template <Size ByteOffset, Border Policy = Border::trap, class Field>
  requires detail::SurfaceField<T, Field, ByteOffset> GPUKIT_DEVICE void write_field(Offset x, Offset y,
                                                                                     const Field& value) const {
    typename detail::SurfaceBits<sizeof(Field)>::Type bits;
    memcpy(&bits, &value, sizeof(Field));
    if (resolve<Policy>(x, y))
      surf2Dwrite(bits, handle_, static_cast<int>(x * sizeof(T) + ByteOffset), static_cast<int>(y));
  }
#endif

 private:
  friend struct detail::SurfaceAccess;

#ifdef __CUDACC__
  // The hardware's own border modes work on a 32-bit byte offset, which wraps, and would clamp a field onto another.
  template <Border Policy>
  GPUKIT_DEVICE bool resolve(Offset& x, Offset& y) const {
    if (static_cast<Size>(x) < width_ && static_cast<Size>(y) < height_) return true;
    if constexpr (Policy == Border::trap) detail::stop_outside(x, y, width_, height_);
    x = x < 0 ? 0 : x < width_ ? x : Offset{width_} - 1;
    y = y < 0 ? 0 : y < height_ ? y : Offset{height_} - 1;
    return Policy == Border::clamp && handle_ != 0;
  }
#endif

  unsigned long long handle_ = 0;
  unsigned width_ = 0;
  unsigned height_ = 0;
};

}  // namespace gpukit
