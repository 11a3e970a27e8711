// The owner of a 2D surface.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include <gpukit/cuda/context.hpp>
#include <gpukit/surface.hpp>

namespace gpukit {
namespace detail {

struct SurfaceStorage;

struct SurfaceAccess {
  struct Shape {
    unsigned long long handle = 0;
    unsigned width = 0;
    unsigned height = 0;
  };

  template <class T>
  static SurfaceView<T> view(Shape shape) {
    SurfaceView<T> made;
    made.handle_ = shape.handle;
    made.width_ = shape.width;
    made.height_ = shape.height;
    return made;
  }

  static Shape inspect(const cuda::Context& context, unsigned long long handle, Size cell_bytes);
  static std::shared_ptr<SurfaceStorage> create(const cuda::Context& context, Size width, Size height, Size cell_bytes);
  static Shape shape(const SurfaceStorage* storage);
  static void upload(SurfaceStorage* storage, std::span<const std::byte> cells);
  static void download(const SurfaceStorage* storage, std::span<std::byte> cells);
};

}  // namespace detail

namespace cuda {

/// Cells start as zero bytes. Transfers hold all the cells, row by row, on the host or the device; they wait for
/// pending work, and are complete when they return. A default, moved-from or zero-sized surface has a null view.
template <gpukit::detail::SurfaceWord T>
class Surface {
  using Access = gpukit::detail::SurfaceAccess;

 public:
  Surface() = default;
  Surface(const Context& context, Size width, Size height)
      : storage_(Access::create(context, width, height, sizeof(T))) {}
  Surface(Surface&&) noexcept = default;
  Surface& operator=(Surface&&) noexcept = default;
  ~Surface() = default;

  SurfaceView<T> view() const { return Access::view<T>(Access::shape(storage_.get())); }
  void upload(std::span<const T> cells) { Access::upload(storage_.get(), std::as_bytes(cells)); }
  void download(std::span<T> cells) const { Access::download(storage_.get(), std::as_writable_bytes(cells)); }

 private:
  std::shared_ptr<gpukit::detail::SurfaceStorage> storage_;
};

/// Views the caller's own cudaSurfaceObject_t. Refuses one that is not 2D, or whose cells are not of T's size.
template <gpukit::detail::SurfaceWord T>
SurfaceView<T> surface_view(const Context& context, unsigned long long handle) {
  using Access = gpukit::detail::SurfaceAccess;
  return Access::view<T>(Access::inspect(context, handle, sizeof(T)));
}

}  // namespace cuda
}  // namespace gpukit
