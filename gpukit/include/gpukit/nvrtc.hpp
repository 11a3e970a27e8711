// Compiling CUDA C++ at run time. Needs the NVRTC library, but no GPU and no driver. Every function is thread-safe.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gpukit/error.hpp>

namespace gpukit::cuda {

struct CompileOptions {
  int architecture = 0;              ///< compute capability, as in DeviceInfo: 90 for 9.0
  std::vector<std::string> flags{};  ///< NVRTC's own options. The dialect is C++20.
};

/// Compiles to a cubin. The source may include gpukit's device-safe headers. A failure throws with the compiler's log.
std::vector<char> compile(std::string_view source, const CompileOptions& options);

std::string compile_to_ptx(std::string_view source, const CompileOptions& options);

/// Such as "13.0". Throws, saying what to install, if NVRTC is missing. The library is the file that $GPUKIT_NVRTC
/// names, or else the first found on the loader's path, then under $CUDA_HOME, $CUDA_PATH and /usr/local/cuda.
std::string nvrtc_version();

}  // namespace gpukit::cuda
