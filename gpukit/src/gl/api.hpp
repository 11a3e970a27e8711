// The part of OpenGL 4.5 that gpukit calls, declared here so that no headers are needed.
#pragma once

#include <cstddef>
#include <cstdint>

#include "shared_library.hpp"

namespace gpukit::gl {

enum Constant : unsigned {
  renderer_name = 0x1F01,
  major_version = 0x821B,
  minor_version = 0x821C,
  buffer_size = 0x8764,
  link_status = 0x8B82,
  current_program = 0x8B8D,
  storage_buffer = 0x90D2,
  storage_binding = 0x90D3,
  storage_start = 0x90D4,
  storage_size = 0x90D5,
  max_storage_block = 0x90DE,
  storage_alignment = 0x90DF,
  compute_shader = 0x91B9,
  storage_barrier = 0x2000,
  all_barriers = 0xFFFFFFFF,
};

struct Api {
  template <class... Args>
  using Call = void (*)(Args...);
  using Bytes = std::ptrdiff_t;

  gpukit::detail::SharedLibrary library;

  const char* (*get_string)(unsigned) = library["glGetString"];
  Call<unsigned, std::int64_t*> get = library["glGetInteger64v"];
  Call<unsigned, unsigned, std::int64_t*> get_indexed = library["glGetInteger64i_v"];

  Call<int, unsigned*> create_buffers = library["glCreateBuffers"];
  Call<int, const unsigned*> delete_buffers = library["glDeleteBuffers"];
  unsigned char (*is_buffer)(unsigned) = library["glIsBuffer"];
  Call<unsigned, Bytes, const void*, unsigned> buffer_storage = library["glNamedBufferStorage"];
  Call<unsigned, unsigned, std::int64_t*> buffer_parameter = library["glGetNamedBufferParameteri64v"];
  Call<unsigned, Bytes, Bytes, void*> read_buffer = library["glGetNamedBufferSubData"];
  Call<unsigned, unsigned, Bytes, Bytes, Bytes> copy_buffer = library["glCopyNamedBufferSubData"];
  Call<unsigned, unsigned> bind_buffer = library["glBindBuffer"];
  Call<unsigned, unsigned, unsigned> bind_whole = library["glBindBufferBase"];
  Call<unsigned, unsigned, unsigned, Bytes, Bytes> bind_range = library["glBindBufferRange"];

  unsigned (*create_program)(unsigned, int, const char* const*) = library["glCreateShaderProgramv"];
  Call<unsigned> delete_program = library["glDeleteProgram"];
  Call<unsigned, unsigned, int*> program_parameter = library["glGetProgramiv"];
  Call<unsigned, int, int*, char*> program_log = library["glGetProgramInfoLog"];
  Call<unsigned> use_program = library["glUseProgram"];
  Call<int, unsigned, unsigned, unsigned, unsigned> uniform4 = library["glUniform4ui"];
  Call<unsigned, unsigned, unsigned> dispatch = library["glDispatchCompute"];
  Call<unsigned> barrier = library["glMemoryBarrier"];

  /// Zero if no context is current.
  std::int64_t integer(unsigned name) const {
    std::int64_t value = 0;
    get(name, &value);
    return value;
  }
};

/// Loads OpenGL on first use, or throws with the reason.
const Api& loaded_api();

/// Also throws unless a context of version 4.5 or later is current.
const Api& api();

}  // namespace gpukit::gl
