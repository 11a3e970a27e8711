#pragma once

#include "backend/device.hpp"

namespace flambeau::render {

/// All that `Renderer::render` does. `threads` compress checkpoints.
Rendering print(backend::Device& device, const Flame& flame, const RenderOptions& options, int threads);

}  // namespace flambeau::render
