#include "backend/gpu/opencl/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include <gpukit/error.hpp>

#include "flambeau/error.hpp"
#include "flambeau/system.hpp"

#ifdef __linux__
#include <CL/cl_icd.h>
#endif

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

Api from_loader() {
  const os::SharedLibrary library = open_loader();
  const auto find = [library](const char* name) {
    if (void* const address = library.find<void>(name)) return address;
    throw gpukit::Error(fmt::format("{} is older than OpenCL 1.2: it lacks {}", loader, name));
  };
#define FLAMBEAU_FIND(name) reinterpret_cast<decltype(&cl##name)>(find("cl" #name)),
  return {FLAMBEAU_OPENCL_FUNCTIONS(FLAMBEAU_FIND)};
}

#ifdef __linux__
/// NVIDIA's driver brings its OpenCL, but neither a loader nor, in a container, the file that tells one of it.
std::optional<Api> from_nvidia() try {
  // The user has chosen the drivers.
  if (std::getenv("OCL_ICD_VENDORS")) return {};
  const auto find =
      os::SharedLibrary("libnvidia-opencl.so.1").find<void*(const char*)>("clGetExtensionFunctionAddress");
  const auto list = find ? reinterpret_cast<decltype(Api::GetPlatformIDs)>(find("clIcdGetPlatformIDsKHR")) : nullptr;
  const std::vector platforms = list ? listed<cl_platform_id>(list) : std::vector<cl_platform_id>();
  if (platforms.empty()) return {};
  // Each of a driver's objects begins with a pointer to its functions.
  const cl_icd_dispatch& table = **reinterpret_cast<const cl_icd_dispatch* const*>(platforms.front());
#define FLAMBEAU_DISPATCH(name) table.cl##name,
  Api own{FLAMBEAU_OPENCL_FUNCTIONS(FLAMBEAU_DISPATCH)};
  own.GetPlatformIDs = list;
  if (listed<cl_device_id>(own.GetDeviceIDs, platforms.front(), CL_DEVICE_TYPE_ALL).empty()) return {};
  return own;
} catch (const Error&) {
  return {};
}

Api load() {
  const std::optional<Api> nvidia = from_nvidia();
  if (!nvidia) return from_loader();
  try {
    const Api all = from_loader();
    const std::vector known = listed<cl_platform_id>(all.GetPlatformIDs);
    return std::ranges::find_first_of(known, listed<cl_platform_id>(nvidia->GetPlatformIDs)) != known.end() ? all
                                                                                                            : *nvidia;
  } catch (const gpukit::Error&) {
    return *nvidia;
  }
}
#else
Api load() { return from_loader(); }
#endif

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
