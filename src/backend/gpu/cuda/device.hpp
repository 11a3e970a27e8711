#pragma once

#include <memory>
#include <vector>

#include "backend/device.hpp"

namespace flambeau::cuda {

/// Every CUDA device; or one unavailable entry that says why there is none.
std::vector<DeviceInfo> devices();

/// The ids of those that an NVRTC fits. Unlike `devices`, it does not try to compile.
std::vector<std::string> gpus();

/// What keeps NVRTC from serving a card that is recent enough. Empty if nothing does, or there is no such card.
std::string missing_compiler();

/// Returns while the device is still starting. Throws an Error if there is no such device.
std::unique_ptr<backend::Device> open_device(int ordinal);

}  // namespace flambeau::cuda
