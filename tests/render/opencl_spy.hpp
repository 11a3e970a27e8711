#pragma once

#include "backend/gpu/opencl/api.hpp"

namespace flambeau::testing {

/// While it lives, it counts OpenCL's launches and uploads. Only one thread may make them.
class OpenClSpy {
 public:
  OpenClSpy() {
    real();
    self = this;
    table().EnqueueNDRangeKernel = launch;
    table().EnqueueWriteBuffer = write;
  }
  OpenClSpy(const OpenClSpy&) = delete;
  OpenClSpy& operator=(const OpenClSpy&) = delete;
  ~OpenClSpy() {
    table() = real();
    self = nullptr;
  }

  int launches = 0;
  std::size_t written_bytes = 0;

 private:
  static opencl::Api& table() { return const_cast<opencl::Api&>(opencl::api()); }
  static const opencl::Api& real() {
    static const opencl::Api functions = opencl::api();
    return functions;
  }

  template <class... Rest>
  static cl_int launch(cl_command_queue queue, Rest... rest) {
    ++self->launches;
    return real().EnqueueNDRangeKernel(queue, rest...);
  }

  template <class... Rest>
  static cl_int write(cl_command_queue queue, cl_mem buffer, cl_bool waits, std::size_t offset, std::size_t bytes,
                      Rest... rest) {
    self->written_bytes += bytes;
    return real().EnqueueWriteBuffer(queue, buffer, waits, offset, bytes, rest...);
  }

  static inline OpenClSpy* self = nullptr;
};

}  // namespace flambeau::testing
