#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include <gpukit/nvrtc.hpp>

namespace gpukit {

/// Compiled code kept on disk. The cache can only save time: a damaged entry is rebuilt, a folder that cannot be
/// written is ignored, and any number of threads and processes may share one folder.
class KernelCache {
 public:
  /// An empty path keeps nothing. Past `max_bytes`, the entries used longest ago are removed.
  explicit KernelCache(std::filesystem::path folder, std::uintmax_t max_bytes = std::uintmax_t{256} << 20)
      : folder_(std::move(folder)), max_bytes_(max_bytes) {}

  /// `key` must hold everything that the result of `build` depends on. Only `build` can make this throw.
  std::vector<char> get_or_build(std::string_view key, const std::function<std::vector<char>()>& build) const;

 private:
  std::filesystem::path folder_;
  std::uintmax_t max_bytes_;
};

namespace cuda {

/// compile(), keyed by the source, the flags, gpukit's headers and compiler_for().
std::vector<char> compile_cached(const KernelCache& cache, std::string_view source, const CompileOptions& options);

}  // namespace cuda
}  // namespace gpukit
