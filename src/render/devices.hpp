#pragma once

#include <memory>
#include <string>

#include "backend/device.hpp"

namespace flambeau::render {

/// Takes what `Renderer` does.
std::unique_ptr<backend::Device> open_device(const std::string& name, int threads);

}  // namespace flambeau::render
