#pragma once

#include <memory>
#include <vector>

#include "backend/device.hpp"

namespace flambeau::opencl {

struct Hardware;

/// Every OpenCL device, GPUs first; or one unavailable entry that says why there is none.
std::vector<DeviceInfo> devices();

/// The ids of the GPUs that can be used.
std::vector<std::string> gpus();

/// Throws an Error if there is no such device, or it cannot be used.
std::unique_ptr<backend::Device> open_device(int ordinal);
std::unique_ptr<backend::Device> open_device(const Hardware& hardware);

}  // namespace flambeau::opencl
