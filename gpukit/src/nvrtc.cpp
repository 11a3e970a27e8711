#include <gpukit/nvrtc.hpp>

#include <cstdlib>
#include <memory>
#include <utility>

#include "embedded_headers.hpp"
#include "shared_library.hpp"

namespace gpukit::cuda {
namespace {

using gpukit::detail::SharedLibrary;

struct Program;

struct Nvrtc {
  template <class... Args>
  using Call = int (*)(Args...);
  using Strings = const char* const*;

  /// The pair of calls that fetches one of a program's results.
  struct Output {
    Call<Program*, std::size_t*> size;
    Call<Program*, char*> copy;
  };

  SharedLibrary library;
  Call<int*, int*> version = library["nvrtcVersion"];
  const char* (*error_string)(int) = library["nvrtcGetErrorString"];
  Call<Program**, const char*, const char*, int, Strings, Strings> create = library["nvrtcCreateProgram"];
  Call<Program**> destroy = library["nvrtcDestroyProgram"];
  Call<Program*, int, Strings> compile = library["nvrtcCompileProgram"];
  Output log{library["nvrtcGetProgramLogSize"], library["nvrtcGetProgramLog"]};
  Output cubin{library["nvrtcGetCUBINSize"], library["nvrtcGetCUBIN"]};
  Output ptx{library["nvrtcGetPTXSize"], library["nvrtcGetPTX"]};

  void check(int result) const {
    if (result != 0) throw Error(std::string("NVRTC failed: ") + error_string(result));
  }

  std::string version_text() const {
    int major = 0;
    int minor = 0;
    check(version(&major, &minor));
    return std::to_string(major) + "." + std::to_string(minor);
  }

  std::vector<char> read(const Output& output, Program* program) const {
    std::size_t size = 0;
    check(output.size(program, &size));
    std::vector<char> bytes(size);
    if (size > 0) check(output.copy(program, bytes.data()));
    return bytes;
  }
};

SharedLibrary find_library() {
  if (const char* chosen = std::getenv(gpukit::detail::nvrtc_variable); chosen && *chosen) {
    SharedLibrary library(chosen);
    if (!library) throw Error("cannot load the NVRTC that GPUKIT_NVRTC names: " + library.failure());
    return library;
  }
  std::vector<std::string> folders{""};
  const char* const roots[] = {std::getenv("CUDA_HOME"), std::getenv("CUDA_PATH"), "/usr/local/cuda"};
  for (const char* root : roots) {
    if (!root || !*root) continue;
    for (const char* folder : {"/lib64/", "/lib/"}) folders.push_back(std::string(root) + folder);
  }
  for (const std::string& folder : folders) {
    for (const char* name : {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"}) {
      if (SharedLibrary library(folder + name); library) return library;
    }
  }
  throw Error(
      "NVRTC (libnvrtc.so.13 or .12) was not found: install the CUDA toolkit or just its NVRTC package "
      "(libnvrtc12 on Ubuntu, cuda-nvrtc-13-0 from NVIDIA), or set CUDA_HOME to where it is");
}

const Nvrtc& nvrtc() {
  static const Nvrtc loaded = [] {
    Nvrtc api{find_library()};
    // NVRTC opens its built-ins by bare name. Off the loader's path, that works only if they are loaded already.
    const std::string& path = api.library.path();
    if (const std::size_t slash = path.rfind('/'); slash != std::string::npos) {
      const SharedLibrary builtins(path.substr(0, slash) + "/libnvrtc-builtins.so." + api.version_text());
    }
    return api;
  }();
  return loaded;
}

std::string to_text(const std::vector<char>& terminated) { return terminated.empty() ? "" : terminated.data(); }

std::vector<char> build(std::string_view source, const CompileOptions& options, bool to_ptx) {
  if (options.architecture <= 0) throw Error("CompileOptions::architecture must be set, such as 90 for an H100");
  const Nvrtc& api = nvrtc();

  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const auto& header : gpukit::detail::embedded_headers()) {
    names.push_back(header.name);
    texts.push_back(header.text);
  }
  Program* created = nullptr;
  api.check(api.create(&created, std::string(source).c_str(), "kernel.cu", static_cast<int>(names.size()), texts.data(),
                       names.data()));
  const auto destroy = [&api](Program* finished) { api.destroy(&finished); };
  const std::unique_ptr<Program, decltype(destroy)> program(created, destroy);

  const std::string target = (to_ptx ? "-arch=compute_" : "-arch=sm_") + std::to_string(options.architecture);
  std::vector<const char*> flags{target.c_str(), "-std=c++20"};
  for (const std::string& flag : options.flags) flags.push_back(flag.c_str());

  if (const int result = api.compile(program.get(), static_cast<int>(flags.size()), flags.data()); result != 0) {
    throw Error("NVRTC " + api.version_text() + " cannot compile for " + target + " (" + api.error_string(result) +
                "):\n" + to_text(api.read(api.log, program.get())));
  }
  return api.read(to_ptx ? api.ptx : api.cubin, program.get());
}

}  // namespace

std::vector<char> compile(std::string_view source, const CompileOptions& options) {
  return build(source, options, false);
}

std::string compile_to_ptx(std::string_view source, const CompileOptions& options) {
  return to_text(build(source, options, true));
}

std::string nvrtc_version() { return nvrtc().version_text(); }

}  // namespace gpukit::cuda
