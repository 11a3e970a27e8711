// The part of the CUDA driver's binary interface that gpukit calls, declared here so that no toolkit is needed.
#pragma once

#include <cstddef>
#include <string_view>

#include <gpukit/cuda.hpp>

#include "shared_library.hpp"

struct CUctx_st;
struct CUgraphicsResource_st;

namespace gpukit::cuda {

using Result = int;
inline constexpr Result success = 0;
inline constexpr Result invalid_value = 1;
inline constexpr Result out_of_memory = 2;
inline constexpr Result no_device = 100;
inline constexpr Result not_ready = 600;

/// CUDA_MEMCPY2D, between unified addresses.
struct Copy2D {
  struct Side {
    std::size_t x_bytes = 0;
    std::size_t y = 0;
    unsigned memory_type = 4;
    const void* host = nullptr;
    const void* address = nullptr;
    void* array = nullptr;
    std::size_t pitch = 0;
  };
  Side from;
  Side to;
  std::size_t row_bytes;
  std::size_t rows;
};

struct ArrayDescriptor;
struct ResourceDescriptor;
struct TextureDescriptor;
struct Copy3D;

/// Device addresses are 64-bit integers to the driver, and are passed here as pointers.
struct Driver {
  template <class... Args>
  using Call = Result (*)(Args...);
  using Bytes = std::size_t;
  using Object = unsigned long long;

  gpukit::detail::SharedLibrary library;

  Call<unsigned> init = library["cuInit"];
  Call<int*> version = library["cuDriverGetVersion"];
  Call<Result, const char**> error_name = library["cuGetErrorName"];
  Call<Result, const char**> error_string = library["cuGetErrorString"];

  Call<int*> device_count = library["cuDeviceGetCount"];
  Call<int*, int> device_get = library["cuDeviceGet"];
  Call<char*, int, int> device_name = library["cuDeviceGetName"];
  Call<int*, int, int> device_attribute = library["cuDeviceGetAttribute"];
  Call<Bytes*, int> device_memory = library["cuDeviceTotalMem_v2"];

  Call<CUctx_st**, int> context_retain = library["cuDevicePrimaryCtxRetain"];
  Call<int> context_release = library["cuDevicePrimaryCtxRelease_v2"];
  Call<CUctx_st**> context_get = library["cuCtxGetCurrent"];
  Call<CUctx_st*> context_set = library["cuCtxSetCurrent"];
  Call<> context_synchronize = library["cuCtxSynchronize"];

  Call<CUstream_st**, unsigned> stream_create = library["cuStreamCreate"];
  Call<CUstream_st*> stream_destroy = library["cuStreamDestroy_v2"];
  Call<CUstream_st*> stream_synchronize = library["cuStreamSynchronize"];
  Call<CUstream_st*, CUevent_st*, unsigned> stream_wait = library["cuStreamWaitEvent"];

  Call<CUevent_st**, unsigned> event_create = library["cuEventCreate"];
  Call<CUevent_st*> event_destroy = library["cuEventDestroy_v2"];
  Call<CUevent_st*, CUstream_st*> event_record = library["cuEventRecord"];
  Call<CUevent_st*> event_synchronize = library["cuEventSynchronize"];
  Call<CUevent_st*> event_query = library["cuEventQuery"];
  Call<float*, CUevent_st*, CUevent_st*> event_elapsed = library["cuEventElapsedTime"];

  Call<Bytes*, Bytes*> memory_info = library["cuMemGetInfo_v2"];
  Call<void**, Bytes> allocate_device = library["cuMemAlloc_v2"];
  Call<void**, Bytes, unsigned> allocate_pinned = library["cuMemHostAlloc"];
  Call<void**, Bytes, unsigned> allocate_managed = library["cuMemAllocManaged"];
  Call<void*> free_device = library["cuMemFree_v2"];
  Call<void*> free_pinned = library["cuMemFreeHost"];
  Call<void*, const void*, Bytes, CUstream_st*> copy = library["cuMemcpyAsync"];
  Call<const Copy2D*> copy_2d = library["cuMemcpy2DUnaligned_v2"];
  Call<void*, unsigned char, Bytes, CUstream_st*> set_bytes = library["cuMemsetD8Async"];

  Call<void**, const ArrayDescriptor*> array_create = library["cuArray3DCreate_v2"];
  Call<ArrayDescriptor*, void*> array_describe = library["cuArray3DGetDescriptor_v2"];
  Call<void*> array_destroy = library["cuArrayDestroy"];
  Call<void**, const ArrayDescriptor*, unsigned> mipmap_create = library["cuMipmappedArrayCreate"];
  Call<void**, void*, unsigned> mipmap_level = library["cuMipmappedArrayGetLevel"];
  Call<void*> mipmap_destroy = library["cuMipmappedArrayDestroy"];
  Call<const Copy3D*> copy_3d = library["cuMemcpy3D_v2"];

  Call<Object*, const ResourceDescriptor*> surface_create = library["cuSurfObjectCreate"];
  Call<ResourceDescriptor*, Object> surface_resource = library["cuSurfObjectGetResourceDesc"];
  Call<Object> surface_destroy = library["cuSurfObjectDestroy"];
  Call<Object*, const ResourceDescriptor*, const TextureDescriptor*, const void*> texture_create =
      library["cuTexObjectCreate"];
  Call<Object> texture_destroy = library["cuTexObjectDestroy"];

  Call<CUgraphicsResource_st**, unsigned, unsigned> gl_register = library.optional("cuGraphicsGLRegisterBuffer");
  Call<CUgraphicsResource_st*> graphics_unregister = library["cuGraphicsUnregisterResource"];
  Call<unsigned, CUgraphicsResource_st**, CUstream_st*> graphics_map = library["cuGraphicsMapResources"];
  Call<unsigned, CUgraphicsResource_st**, CUstream_st*> graphics_unmap = library["cuGraphicsUnmapResources"];
  Call<void**, Bytes*, CUgraphicsResource_st*> graphics_address = library["cuGraphicsResourceGetMappedPointer_v2"];

  Call<CUmod_st**, const void*> module_load = library["cuModuleLoadData"];
  Call<CUmod_st*> module_unload = library["cuModuleUnload"];
  Call<CUfunc_st**, CUmod_st*, const char*> module_function = library["cuModuleGetFunction"];
  Call<int*, int, CUfunc_st*> function_get = library["cuFuncGetAttribute"];
  Call<CUfunc_st*, int, int> function_set = library["cuFuncSetAttribute"];
  Call<CUfunc_st*, Bytes, Bytes*, Bytes*> function_parameter = library.optional("cuFuncGetParamInfo");
  Call<int*, CUfunc_st*, int, Bytes> occupancy = library["cuOccupancyMaxActiveBlocksPerMultiprocessor"];
  Call<CUfunc_st*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream_st*, const void**,
       void**>
      launch = library["cuLaunchKernel"];
};

/// Loads the driver on first use, or throws with the reason.
const Driver& driver();

/// The driver, with `context` current on this thread.
const Driver& driver(const Context& context);

/// Throws "cannot <action>: <the driver's cause>".
[[noreturn]] void throw_error(Result result, std::string_view action);

inline void check(Result result, std::string_view action) {
  if (result != success) throw_error(result, action);
}

struct ContextAccess {
  /// For destructors, which have nobody to report a failure to.
  static const Driver& quietly(const Context& context) noexcept;
};

}  // namespace gpukit::cuda
