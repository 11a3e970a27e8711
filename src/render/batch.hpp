#pragma once

#include "backend/device.hpp"

namespace flambeau::render {

/// As `Renderer::render_many`, for valid flames.
std::vector<Image> batch(backend::Device& device, std::span<const Flame> flames, const RenderOptions& options,
                         int threads);

}  // namespace flambeau::render
