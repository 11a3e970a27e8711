#include "backend/gpu/cache.hpp"

#include "flambeau/system.hpp"

namespace flambeau::gpu {

gpukit::KernelCache kernel_cache() { return gpukit::KernelCache(os::cache_folder()); }

}  // namespace flambeau::gpu
