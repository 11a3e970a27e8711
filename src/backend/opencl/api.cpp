#include "backend/opencl/api.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <gpukit/error.hpp>

namespace flambeau::opencl {
namespace {

#ifdef __APPLE__
constexpr const char* loader = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#else
constexpr const char* loader = "libOpenCL.so.1";
#endif

/// The library stays open, because drivers do not survive unloading.
Api load() {
  void* const library = dlopen(loader, RTLD_LAZY | RTLD_LOCAL);
  if (!library) throw gpukit::Error(fmt::format("there is no OpenCL loader: {}", dlerror()));
  const auto find = [library](const char* name) {
    if (void* const address = dlsym(library, name)) return address;
    throw gpukit::Error(fmt::format("{} is older than OpenCL 1.2: it lacks {}", loader, name));
  };
#define FLAMBEAU_FIND(name) reinterpret_cast<decltype(&cl##name)>(find("cl" #name)),
  return {FLAMBEAU_OPENCL_FUNCTIONS(FLAMBEAU_FIND)};
}

}  // namespace

const Api& api() {
  static Api loaded = load();
  return loaded;
}

void check(cl_int status, std::string_view action) {
  const auto message = [&](std::string_view cause) {
    return fmt::format("OpenCL could not {}: {} (error {})", action, cause, status);
  };
  switch (status) {
    case CL_SUCCESS: return;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
    case CL_OUT_OF_HOST_MEMORY: throw gpukit::OutOfMemory(message("there is too little free memory"));
    case CL_OUT_OF_RESOURCES: throw gpukit::Error(message("the device ran out of memory or another resource"));
    case CL_DEVICE_NOT_AVAILABLE: throw gpukit::Error(message("the device is busy or lost"));
    default: throw gpukit::Error(message("the driver refused"));
  }
}

}  // namespace flambeau::opencl
