#pragma once

#include <memory>

#include "backend/device.hpp"

namespace flambeau::cpu {

/// No `threads` means all.
std::unique_ptr<backend::Device> open_device(int threads);

}  // namespace flambeau::cpu
