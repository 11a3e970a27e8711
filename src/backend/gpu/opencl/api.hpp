#pragma once

// OpenCL's functions, from a loader that is opened at run time so that the program starts without one.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace flambeau::opencl {

// clang-format off
#define FLAMBEAU_OPENCL_FUNCTIONS(VISIT) \
  VISIT(GetPlatformIDs) VISIT(GetPlatformInfo) VISIT(GetDeviceIDs) VISIT(GetDeviceInfo) \
  VISIT(CreateContext) VISIT(ReleaseContext) VISIT(CreateCommandQueue) VISIT(ReleaseCommandQueue) VISIT(Finish) \
  VISIT(CreateBuffer) VISIT(ReleaseMemObject) VISIT(EnqueueFillBuffer) \
  VISIT(EnqueueReadBuffer) VISIT(EnqueueWriteBuffer) \
  VISIT(CreateProgramWithSource) VISIT(CreateProgramWithBinary) VISIT(BuildProgram) VISIT(ReleaseProgram) \
  VISIT(GetProgramInfo) VISIT(GetProgramBuildInfo) \
  VISIT(CreateKernel) VISIT(ReleaseKernel) VISIT(GetKernelWorkGroupInfo) VISIT(SetKernelArg) VISIT(EnqueueNDRangeKernel)
// clang-format on

struct Api {
#define FLAMBEAU_OPENCL_POINTER(name) decltype(&cl##name) name;  // NOLINT(bugprone-macro-parentheses)
  FLAMBEAU_OPENCL_FUNCTIONS(FLAMBEAU_OPENCL_POINTER)
#undef FLAMBEAU_OPENCL_POINTER
};

/// Throws a gpukit::Error with the reason if there is no loader.
const Api& api();

/// Throws gpukit::OutOfMemory or gpukit::Error unless `status` is success. `action` follows "could not".
void check(cl_int status, std::string_view action);

/// Copies share the object. Queued work keeps alive what it uses.
template <class Handle>
using Shared = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Owns what one of the Create functions makes of `arguments`.
template <class Create, class Release, class... Arguments>
auto make(std::string_view action, Create create, Release release, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  const auto handle = create(arguments..., &status);
  check(status, action);
  return Shared<decltype(create(arguments..., &status))>(handle, release);
}

/// What one of the Get...Info functions says of `subject`, which ends with the question.
template <class Value, class Function, class... Subject>
Value ask(Function function, Subject... subject) {
  Value value{};
  check(function(subject..., sizeof value, &value, nullptr), "answer a query");
  return value;
}

template <class Function, class... Subject>
std::string ask_text(Function function, Subject... subject) {
  std::size_t size = 0;
  check(function(subject..., 0, nullptr, &size), "answer a query");
  std::string text(size + 1, '\0');
  check(function(subject..., text.size(), text.data(), nullptr), "answer a query");
  return text.substr(0, text.find_last_not_of(std::string_view(" \n\0", 3)) + 1);
}

/// What one of the Get...IDs functions lists. Drivers report having nothing as an error.
template <class Handle, class Function, class... Subject>
std::vector<Handle> listed(Function function, Subject... subject) {
  cl_uint count = 0;
  if (function(subject..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Handle> handles(count);
  if (function(subject..., count, handles.data(), nullptr) != CL_SUCCESS) return {};
  return handles;
}

}  // namespace flambeau::opencl
