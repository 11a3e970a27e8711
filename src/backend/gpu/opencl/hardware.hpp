#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "backend/gpu/opencl/api.hpp"

namespace flambeau::opencl {

/// A device and its limits. Lowering one makes it stand in for a smaller device.
struct Hardware {
  cl_device_id handle = nullptr;
  int ordinal = 0;
  std::string name{};
  std::string identity{};  ///< Changes with the device or its driver.
  std::string defect{};    ///< Why it cannot be used, if so.
  bool is_gpu = false, has_double = false, has_long_atomics = false;
  /// Whether the `native_` functions are known to be accurate enough. The standard promises nothing.
  bool trusts_native = false;
  /// Whether its driver gives every kernel the same low limit on threads, whatever the kernel was built for.
  bool understates_threads = false;
  unsigned compute_units = 1;
  int most_threads = 1;  ///< In a block, which OpenCL calls a work-group. A power of two.
  /// The local memory that NVIDIA's chip is known to have, of which its driver states only 48 KB. 0 for others.
  std::size_t unstated_local_bytes = 0;
  std::size_t local_bytes = 0, memory_bytes = 0, largest_buffer_bytes = 0;
};

/// The devices of every platform, GPUs first. Throws a gpukit::Error with the reason if there is none.
std::vector<Hardware> find_hardware();

}  // namespace flambeau::opencl
