#pragma once

#include <gpukit/kernel_cache.hpp>

namespace flambeau::gpu {

/// In the folder that FLAMBEAU_CACHE names, or else among the user's caches.
gpukit::KernelCache kernel_cache();

}  // namespace flambeau::gpu
