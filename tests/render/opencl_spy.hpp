#pragma once

#include <map>
#include <vector>

#include "backend/opencl/api.hpp"

namespace flambeau::testing {

/// While it lives, it watches the calls to OpenCL for what drivers let pass. Only one thread may make them.
class OpenClSpy {
 public:
  OpenClSpy() {
    real();
    self = this;
    table().CreateBuffer = create;
    table().ReleaseMemObject = release;
    table().EnqueueNDRangeKernel = launch;
  }
  OpenClSpy(const OpenClSpy&) = delete;
  OpenClSpy& operator=(const OpenClSpy&) = delete;
  ~OpenClSpy() {
    table() = real();
    self = nullptr;
  }

  int launches = 0, writes_to_read_only = 0;

 private:
  static opencl::Api& table() { return const_cast<opencl::Api&>(opencl::api()); }
  static const opencl::Api& real() {
    static const opencl::Api functions = opencl::api();
    return functions;
  }

  static cl_mem create(cl_context context, cl_mem_flags flags, std::size_t bytes, void* contents, cl_int* status) {
    cl_mem buffer = real().CreateBuffer(context, flags, bytes, contents, status);
    const char* const first = static_cast<const char*>(contents);
    if ((flags & CL_MEM_READ_ONLY) != 0) self->read_only_[buffer].assign(first, first + bytes);
    return buffer;
  }

  static cl_int release(cl_mem buffer) {
    if (self) self->read_only_.erase(buffer);
    return real().ReleaseMemObject(buffer);
  }

  template <class... Rest>
  static cl_int launch(cl_command_queue queue, Rest... rest) {
    const cl_int status = real().EnqueueNDRangeKernel(queue, rest...);
    ++self->launches;
    for (const auto& [buffer, contents] : self->read_only_) {
      std::vector<char> now(contents.size());
      real().EnqueueReadBuffer(queue, buffer, CL_TRUE, 0, now.size(), now.data(), 0, nullptr, nullptr);
      self->writes_to_read_only += now != contents;
    }
    return status;
  }

  static inline OpenClSpy* self = nullptr;
  std::map<cl_mem, std::vector<char>> read_only_;
};

}  // namespace flambeau::testing
