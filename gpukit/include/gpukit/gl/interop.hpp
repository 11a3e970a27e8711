// CUDA's access to an OpenGL buffer.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include <gpukit/cuda/context.hpp>

struct CUgraphicsResource_st;

namespace gpukit::gl {

/// Registers a buffer of the current OpenGL context, which must be on the same GPU. The buffer must outlive this, and
/// keep its storage.
class CudaAccess {
 public:
  CudaAccess(const cuda::Context& context, unsigned buffer);

  /// Calls `use` with the buffer's device addresses, which are valid only for work that it queues on `stream`. That
  /// work follows earlier OpenGL commands, and precedes later ones.
  void with_mapped(cuda::Stream& stream, const std::function<void(std::span<std::byte>)>& use);

 private:
  cuda::detail::Owned<CUgraphicsResource_st> resource_;
};

}  // namespace gpukit::gl
