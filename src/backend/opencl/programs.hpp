#pragma once

#include <map>
#include <string>

#include <gpukit/error.hpp>
#include <gpukit/kernel_cache.hpp>

#include "backend/opencl/queue.hpp"

namespace flambeau::opencl {

/// A kernel was built, and the device cannot run it in blocks so large. Smaller ones may do.
class BlockTooLarge : public gpukit::Error {
 public:
  using Error::Error;
};

/// Builds sources through the cache on disk, and keeps the latest loaded.
class Programs {
 public:
  /// The queue outlives this.
  Programs(const Queue& queue, gpukit::KernelCache cache) : queue_(queue), cache_(std::move(cache)) {}

  /// If the text does not build, the gpukit::Error holds the driver's log.
  Kernel kernel(const std::string& text, const char* name, int threads);
  /// Unloads all if there are many. Kernels in use stay valid.
  void trim();

 private:
  Shared<cl_program> load(const std::string& text) const;

  const Queue& queue_;
  gpukit::KernelCache cache_;
  std::map<std::string, Shared<cl_program>> loaded_;
};

}  // namespace flambeau::opencl
