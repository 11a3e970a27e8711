#pragma once

#include <map>
#include <string>

#include <gpukit/error.hpp>
#include <gpukit/kernel_cache.hpp>

#include "backend/gpu/opencl/hardware.hpp"

namespace flambeau::opencl {

/// Builds sources through the cache on disk, and keeps the latest loaded.
class Programs {
 public:
  /// The hardware and the context outlive this.
  Programs(const Hardware& hardware, cl_context context, gpukit::KernelCache cache)
      : hardware_(hardware), context_(context), cache_(std::move(cache)) {}

  /// If the text does not build, the gpukit::Error holds the driver's log.
  cl_program get(const std::string& text);
  /// Unloads all if there are many. Kernels in use stay valid.
  void trim();

 private:
  Shared<cl_program> from_text(const std::string& text) const;
  /// Null if the driver refuses it.
  Shared<cl_program> from_binary(const std::vector<char>& binary) const;

  const Hardware& hardware_;
  cl_context context_;
  gpukit::KernelCache cache_;
  std::map<std::string, Shared<cl_program>> loaded_;
};

}  // namespace flambeau::opencl
