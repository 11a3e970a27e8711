#pragma once

#include <future>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <gpukit/cuda.hpp>
#include <gpukit/kernel_cache.hpp>

#include "backend/cuda/scratch.hpp"
#include "backend/cuda/source.hpp"

namespace flambeau::cuda {

gpukit::cuda::CompileOptions compile_options(int architecture, int driver = 0);

/// Compiles sources in the background, through the cache on disk, and keeps the latest loaded.
class Modules {
 public:
  explicit Modules(gpukit::cuda::CompileOptions options);

  /// Starts compiling, unless that has been done.
  void request(const std::string& text);
  /// Waits for it.
  gpukit::cuda::Module get(const gpukit::cuda::Context& context, const std::string& text);
  /// Unloads all if there are many. Kernels in use stay valid.
  void trim();

 private:
  struct Entry {
    std::shared_future<std::vector<char>> image;
    std::optional<gpukit::cuda::Module> module{};
  };

  gpukit::cuda::CompileOptions options_;
  gpukit::KernelCache cache_;
  std::map<std::string, Entry> entries_;
};

/// A source's words, on the device and ready to pass by value.
struct LoadedWords {
  LoadedWords(std::span<const expr::Word> words, Precision precision, Scratch& scratch, gpukit::cuda::Stream& stream);

  const std::byte* all;
  FastWords fast{};
};

}  // namespace flambeau::cuda
