#include "driver.hpp"

#include <string>
#include <utility>

#include <gpukit/cuda/driver.hpp>

namespace gpukit::cuda {

const Driver& driver() {
  // Never destroyed, so that objects of static duration can still release their handles.
  static const Driver* const loaded = [] {
#ifdef _WIN32
    gpukit::detail::SharedLibrary library("nvcuda.dll");
#else
    gpukit::detail::SharedLibrary library("libcuda.so.1");
#endif
    if (!library) throw Error("the NVIDIA driver is not installed (" + library.failure() + ")");
    return new Driver{std::move(library)};
  }();
  return *loaded;
}

const Driver& driver(const Context& context) {
  context.make_current();
  return driver();
}

int driver_version() {
  int version = 0;
  check(driver().version(&version), "ask for the NVIDIA driver's version");
  return version;
}

// Getting and setting it fail only before the driver has started or after it has ended, when there is none to keep.
CallersContext::CallersContext() : make_current_(driver().context_set) { driver().context_get(&handle_); }

void throw_error(Result result, std::string_view action) {
  const char* name = nullptr;
  const char* description = nullptr;
  driver().error_name(result, &name);
  driver().error_string(result, &description);
  const std::string message = "cannot " + std::string(action) + ": " + (description ? description : "unknown error") +
                              " (" + (name ? name : "CUDA error " + std::to_string(result)) + ")";
  if (result == out_of_memory) throw OutOfMemory(message);
  throw Error(message);
}

}  // namespace gpukit::cuda
