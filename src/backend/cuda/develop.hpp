#pragma once

#include "backend/cuda/walk.hpp"

namespace flambeau::cuda {

Image develop(const develop::Recipe& recipe, Histogram histogram, Modules& modules, gpukit::cuda::Stream& stream);

}  // namespace flambeau::cuda
