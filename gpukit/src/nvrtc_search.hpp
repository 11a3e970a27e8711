// Finding an NVRTC whose code a device and its driver will take.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "shared_library.hpp"

namespace gpukit::cuda {

struct Program;

/// The part of NVRTC's binary interface that gpukit calls.
struct Nvrtc {
  template <class... Args>
  using Call = int (*)(Args...);
  using Strings = const char* const*;

  /// The pair of calls that fetches one of a program's results.
  struct Output {
    Call<Program*, std::size_t*> size;
    Call<Program*, char*> copy;
  };

  gpukit::detail::SharedLibrary library;
  Call<int*, int*> get_version = library["nvrtcVersion"];
  const char* (*error_string)(int) = library["nvrtcGetErrorString"];
  Call<int*> count_architectures = library["nvrtcGetNumSupportedArchs"];
  Call<int*> list_architectures = library["nvrtcGetSupportedArchs"];
  Call<Program**, const char*, const char*, int, Strings, Strings> create = library["nvrtcCreateProgram"];
  Call<Program**> destroy = library["nvrtcDestroyProgram"];
  Call<Program*, int, Strings> compile = library["nvrtcCompileProgram"];
  Output log{library["nvrtcGetProgramLogSize"], library["nvrtcGetProgramLog"]};
  Output cubin{library["nvrtcGetCUBINSize"], library["nvrtcGetCUBIN"]};
  Output ptx{library["nvrtcGetPTXSize"], library["nvrtcGetPTX"]};

  void check(int result) const;
  /// As the driver counts: 12080 for 12.8.
  int version() const;
  std::vector<int> architectures() const;
};

/// "12.8" for 12080.
std::string version_text(int version);

struct Target {
  const Nvrtc* compiler;
  int architecture;
  bool is_ptx;

  /// As NVRTC's option has it: "sm_90", "compute_90".
  std::string name() const { return (is_ptx ? "compute_" : "sm_") + std::to_string(architecture); }
};

/// The first NVRTC that makes a cubin which fits, or else the first that makes PTX which does. 0 stands for any
/// architecture or any driver. If none fits, the Error says what is wrong with each.
Target find_target(int architecture, int driver);

}  // namespace gpukit::cuda
