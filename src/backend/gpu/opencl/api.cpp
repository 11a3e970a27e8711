#include "backend/gpu/opencl/api.hpp"

#include <fmt/format.h>

#include <gpukit/error.hpp>

#include "flambeau/error.hpp"
#include "flambeau/system.hpp"

namespace flambeau::opencl {
namespace {

#ifdef __APPLE__
constexpr const char* loader = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#elif defined(_WIN32)
constexpr const char* loader = "OpenCL.dll";
#else
constexpr const char* loader = "libOpenCL.so.1";
#endif

os::SharedLibrary open_loader() {
  try {
    return os::SharedLibrary(loader);
  } catch (const Error& error) {
    throw gpukit::Error(fmt::format("there is no OpenCL loader: {}", error.what()));
  }
}

Api load() {
  const os::SharedLibrary library = open_loader();
  const auto find = [library](const char* name) {
    if (void* const address = library.find<void>(name)) return address;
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
