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
  int driver = 0;                    ///< driver_version() of the driver that is to load the code, or 0 for any
};

/// Compiles to what a Module takes: a cubin, or PTX if the architecture is newer than any NVRTC that fits the driver.
/// The source may include gpukit's device-safe headers. A failure throws with the compiler's log.
std::vector<char> compile(std::string_view source, const CompileOptions& options);

std::string compile_to_ptx(std::string_view source, const CompileOptions& options);

/// What compile() would use, such as "NVRTC 13.0 for sm_90". Throws, saying why, if no NVRTC fits the options. It tries
/// the file that $GPUKIT_NVRTC names, or else those on the loader's path, then under $CUDA_HOME, $CUDA_PATH and
/// /usr/local/cuda.
std::string compiler_for(const CompileOptions& options);

/// Of the first NVRTC with C++20, such as "13.0". Throws, saying what to install, if there is none.
std::string nvrtc_version();

}  // namespace gpukit::cuda
