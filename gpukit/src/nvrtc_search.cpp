#include "nvrtc_search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

namespace gpukit::cuda {
namespace {

using gpukit::detail::SharedLibrary;

constexpr int major_unit = 1000, minor_unit = 10;

#ifdef _WIN32
constexpr std::array library_names{"nvrtc64_130_0.dll", "nvrtc64_120_0.dll"};
constexpr std::array toolkit_folders{R"(\bin\x64\)", R"(\bin\)"};
constexpr const char* usual_toolkit = "";
constexpr const char* how_to_get =
    "NVRTC (nvrtc64_130_0.dll or nvrtc64_120_0.dll) was not found: install NVIDIA's CUDA toolkit, or put its two nvrtc "
    "libraries beside this program";

std::string builtins_name(int version) {
  return "nvrtc-builtins64_" + std::to_string(version / major_unit) +
         std::to_string(version % major_unit / minor_unit) + ".dll";
}
#else
constexpr std::array library_names{"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"};
constexpr std::array toolkit_folders{"/lib64/", "/lib/"};
constexpr const char* usual_toolkit = "/usr/local/cuda";
constexpr const char* how_to_get =
    "NVRTC (libnvrtc.so.13 or .12) was not found: install the CUDA toolkit or just its NVRTC package "
    "(libnvrtc12 on Ubuntu, cuda-nvrtc-13-0 from NVIDIA), or set CUDA_HOME to where it is";

std::string builtins_name(int version) { return "libnvrtc-builtins.so." + version_text(version); }
#endif

std::vector<std::string> usual_paths() {
  std::vector<std::string> folders{""}, paths;
  const char* const roots[] = {std::getenv("CUDA_HOME"), std::getenv("CUDA_PATH"), usual_toolkit};
  for (const char* root : roots) {
    if (!root || !*root) continue;
    for (const char* folder : toolkit_folders) folders.push_back(std::string(root) + folder);
  }
  for (const std::string& folder : folders) {
    for (const char* name : library_names) paths.push_back(folder + name);
  }
  return paths;
}

/// Null if there is no such library, unless it is `required`.
const Nvrtc* load(const std::string& path, bool required) {
  static std::mutex mutex;
  // Never destroyed, because a thread may still be compiling at exit.
  static auto& loaded = *new std::map<std::string, Nvrtc>;
  const std::scoped_lock lock(mutex);
  if (const auto found = loaded.find(path); found != loaded.end()) return &found->second;
  SharedLibrary library(path);
  if (!library && required) throw Error("cannot load the NVRTC that GPUKIT_NVRTC names: " + library.failure());
  if (!library) return nullptr;
  const Nvrtc& api = loaded.emplace(path, Nvrtc{std::move(library)}).first->second;
  // NVRTC opens its built-ins by bare name. Off the loader's path, that works only if they are loaded already.
  if (const std::size_t slash = path.find_last_of("/\\"); slash != std::string::npos) {
    const SharedLibrary builtins(path.substr(0, slash + 1) + builtins_name(api.version()));
  }
  return &api;
}

/// A driver takes cubins from its own major version and those before, but PTX from no version after its own.
Target fit(const Nvrtc& api, int architecture, int driver) {
  constexpr int first_with_cpp20 = 12 * major_unit;
  const int version = api.version();
  const std::string name = "NVRTC " + version_text(version);
  if (version < first_with_cpp20) throw Error(name + " is too old: 12.0 or later is needed");
  int nearest = 0;
  for (const int known : api.architectures()) {
    if (known <= architecture || architecture == 0) nearest = std::max(nearest, known);
  }
  if (nearest == 0) {
    throw Error(name + " is too new for compute capability " + std::to_string(architecture / 10) + "." +
                std::to_string(architecture % 10));
  }
  const bool is_ptx = nearest < architecture;
  if (driver > 0 && (is_ptx ? version > driver : version / major_unit > driver / major_unit)) {
    throw Error(name + " is too new for the driver, which is for CUDA " + version_text(driver) +
                ": update the driver, or install an older NVRTC");
  }
  return {&api, nearest, is_ptx};
}

}  // namespace

void Nvrtc::check(int result) const {
  if (result != 0) throw Error(std::string("NVRTC failed: ") + error_string(result));
}

int Nvrtc::version() const {
  int major = 0;
  int minor = 0;
  check(get_version(&major, &minor));
  return major * major_unit + minor * minor_unit;
}

std::vector<int> Nvrtc::architectures() const {
  int count = 0;
  check(count_architectures(&count));
  std::vector<int> known(count);
  check(list_architectures(known.data()));
  return known;
}

std::string version_text(int version) {
  return std::to_string(version / major_unit) + "." + std::to_string(version % major_unit / minor_unit);
}

Target find_target(int architecture, int driver) {
  const char* const named = std::getenv("GPUKIT_NVRTC");
  const bool is_named = named && *named;
  std::optional<Target> second_best;
  std::string faults;
  for (const std::string& path : is_named ? std::vector<std::string>{named} : usual_paths()) {
    try {
      const Nvrtc* const api = load(path, is_named);
      if (!api) continue;
      const Target target = fit(*api, architecture, driver);
      if (!target.is_ptx) return target;
      if (!second_best) second_best = target;
    } catch (const Error& fault) {
      if (faults.find(fault.what()) == std::string::npos)
        faults.append(faults.empty() ? "" : "; ").append(fault.what());
    }
  }
  if (second_best) return *second_best;
  if (!faults.empty()) throw Error(faults);
  throw Error(how_to_get);
}

}  // namespace gpukit::cuda
