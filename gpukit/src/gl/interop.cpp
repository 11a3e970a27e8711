#include <gpukit/gl/interop.hpp>

#include "driver.hpp"

namespace gpukit::gl {

CudaAccess::CudaAccess(const cuda::Context& context, unsigned buffer) : resource_(nullptr, {context}) {
  const cuda::Driver& api = cuda::driver(context);
  if (!api.gl_register) throw Error("this CUDA driver has no OpenGL interop");
  CUgraphicsResource_st* resource = nullptr;
  cuda::check(api.gl_register(&resource, buffer, 0), "register OpenGL buffer " + std::to_string(buffer) + " with CUDA");
  resource_.reset(resource);
}

void CudaAccess::with_mapped(cuda::Stream& stream, const std::function<void(std::span<std::byte>)>& use) {
  CUgraphicsResource_st* resource = resource_.get();
  if (!resource) throw Error("the CudaAccess has been moved from");
  const cuda::Context& context = resource_.get_deleter().context;
  cuda::check(cuda::driver(context).graphics_map(1, &resource, stream.native()), "map an OpenGL buffer");
  const auto unmap = [&] {
    return cuda::ContextAccess::quietly(context).graphics_unmap(1, &resource, stream.native());
  };
  try {
    void* address = nullptr;
    std::size_t bytes = 0;
    cuda::check(cuda::driver().graphics_address(&address, &bytes, resource), "find an OpenGL buffer's address");
    use({static_cast<std::byte*>(address), bytes});
  } catch (...) {
    unmap();
    throw;
  }
  cuda::check(unmap(), "unmap an OpenGL buffer");
}

}  // namespace gpukit::gl
