#include "backend/gpu/cache.hpp"

#include <cstdlib>

namespace flambeau::gpu {
namespace {

std::filesystem::path cache_folder() {
  if (const char* chosen = std::getenv("FLAMBEAU_CACHE")) return chosen;
  if (const char* base = std::getenv("XDG_CACHE_HOME"); base && *base) return std::filesystem::path(base) / "flambeau";
  if (const char* home = std::getenv("HOME"); home && *home) return std::filesystem::path(home) / ".cache/flambeau";
  return {};
}

}  // namespace

gpukit::KernelCache kernel_cache() { return gpukit::KernelCache(cache_folder()); }

}  // namespace flambeau::gpu
