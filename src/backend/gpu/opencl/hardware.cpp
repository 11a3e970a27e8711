#include "backend/gpu/opencl/hardware.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <gpukit/error.hpp>

namespace flambeau::opencl {
namespace {

constexpr cl_uint nvidia = 0x10DE;

template <class Value>
Value property(cl_device_id device, cl_device_info which) {
  return ask<Value>(api().GetDeviceInfo, device, which);
}

std::string text(cl_device_id device, cl_device_info which) { return ask_text(api().GetDeviceInfo, device, which); }

std::string defect_of(cl_device_id device) {
  const std::string language = text(device, CL_DEVICE_OPENCL_C_VERSION);
  if (language.starts_with("OpenCL C 1.0") || language.starts_with("OpenCL C 1.1")) return "it lacks OpenCL C 1.2";
  if (!property<cl_bool>(device, CL_DEVICE_AVAILABLE)) return "its driver says that it is busy or lost";
  if (!property<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE)) return "its driver has no compiler";
  if (!property<cl_bool>(device, CL_DEVICE_ENDIAN_LITTLE)) return "it is big-endian";
  if (text(device, CL_DEVICE_PROFILE) != "FULL_PROFILE" &&
      text(device, CL_DEVICE_EXTENSIONS).find("cles_khr_int64") == std::string::npos) {
    return "it has no 64-bit integers";
  }
  return {};
}

/// As CUDA's programming guide lists it for a block, by compute capability.
std::size_t local_bytes_of_nvidia(cl_device_id device) {
  constexpr cl_device_info major = 0x4000, minor = 0x4001;
  switch (const cl_uint capability = 10 * property<cl_uint>(device, major) + property<cl_uint>(device, minor)) {
    case 70: return 96 << 10;
    case 75: return 64 << 10;
    case 80: return 163 << 10;
    case 90:
    case 100: return 227 << 10;
    default: return capability > 80 ? 99 << 10 : 0;
  }
}

Hardware examine(cl_platform_id platform, cl_device_id device) {
  Hardware hardware{.handle = device, .name = text(device, CL_DEVICE_NAME), .defect = defect_of(device)};
  if (!hardware.defect.empty()) return hardware;
  hardware.identity = hardware.name + '\n' + text(device, CL_DEVICE_VERSION) + '\n' + text(device, CL_DRIVER_VERSION) +
                      '\n' + ask_text(api().GetPlatformInfo, platform, CL_PLATFORM_VERSION);
  hardware.is_gpu = (property<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
  hardware.has_double = text(device, CL_DEVICE_EXTENSIONS).find("cl_khr_fp64") != std::string::npos;
  hardware.has_long_atomics = text(device, CL_DEVICE_EXTENSIONS).find("cl_khr_int64_base_atomics") != std::string::npos;
  hardware.trusts_native = property<cl_uint>(device, CL_DEVICE_VENDOR_ID) == nvidia;
  hardware.understates_threads = ask_text(api().GetPlatformInfo, platform, CL_PLATFORM_NAME) == "NVIDIA CUDA";
  if (hardware.understates_threads) hardware.unstated_local_bytes = local_bytes_of_nvidia(device);
  hardware.compute_units = property<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
  const std::size_t along_x = property<std::array<std::size_t, 8>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES)[0];
  hardware.most_threads = static_cast<int>(std::bit_floor(
      std::min({property<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE), along_x, std::size_t{1024}})));
  hardware.local_bytes = property<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
  hardware.memory_bytes = property<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE);
  hardware.largest_buffer_bytes = property<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  return hardware;
}

std::vector<Hardware> search() {
  const std::vector<cl_platform_id> platforms = listed<cl_platform_id>(api().GetPlatformIDs);
  if (platforms.empty()) throw gpukit::Error("the OpenCL loader finds no driver");
  std::vector<Hardware> found;
  for (cl_platform_id platform : platforms) {
    for (cl_device_id device : listed<cl_device_id>(api().GetDeviceIDs, platform, CL_DEVICE_TYPE_ALL)) {
      try {
        found.push_back(examine(platform, device));
      } catch (const gpukit::Error& error) {
        found.push_back({.name = "a device", .defect = error.what()});
      }
    }
  }
  if (found.empty()) throw gpukit::Error("no OpenCL driver finds a device");
  std::stable_partition(found.begin(), found.end(), [](const Hardware& hardware) { return hardware.is_gpu; });
  for (int ordinal = 0; Hardware & hardware : found) hardware.ordinal = ordinal++;
  return found;
}

}  // namespace

std::vector<Hardware> find_hardware() {
  // Once, because some drivers go wrong when two threads start them together.
  static const std::vector<Hardware> found = search();
  return found;
}

}  // namespace flambeau::opencl
