#pragma once

#include <memory>
#include <vector>

#include "backend/device.hpp"

namespace flambeau::opencl {

struct Hardware;

/// Every OpenCL device, GPUs first; or one unavailable entry that says why there is none.
std::vector<DeviceInfo> devices();

/// Whether device 0 is a GPU that can be used.
bool has_gpu();

/// Throws an Error if there is no such device, or it cannot be used.
std::unique_ptr<backend::Device> open_device(int ordinal);
std::unique_ptr<backend::Device> open_device(const Hardware& hardware);

}  // namespace flambeau::opencl
