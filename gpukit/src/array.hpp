// CUDA arrays, the opaque storage beneath textures and surfaces, and the driver's structures that describe them.
#pragma once

#include <cstddef>

#include <gpukit/texture/description.hpp>

#include "driver.hpp"

namespace gpukit::cuda {

/// CUDA_ARRAY3D_DESCRIPTOR.
struct ArrayDescriptor {
  enum Flags : unsigned { layered = 1, surface = 2, cubemap = 4, gather = 8 };

  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t depth = 0;
  unsigned format = 0;
  unsigned channels = 0;
  unsigned flags = 0;
};

/// CUDA_RESOURCE_DESC.
struct ResourceDescriptor {
  enum Kind : unsigned { array = 0, mipmapped_array = 1, linear = 2 };

  Kind kind = array;
  void* storage = nullptr;
  // The next three are for linear memory alone.
  unsigned format = 0;
  unsigned channels = 0;
  std::size_t bytes = 0;
  unsigned reserved[28] = {};
};
static_assert(sizeof(ResourceDescriptor) == 144);

/// CUDA_TEXTURE_DESC.
struct TextureDescriptor {
  enum Flags : unsigned { as_integer = 1, normalized = 2, srgb = 0x10, exact_trilinear = 0x20, seamless = 0x40 };

  unsigned address[3] = {};
  unsigned filter = 0;
  unsigned flags = 0;
  unsigned max_anisotropy = 1;
  unsigned mip_filter = 0;
  float lod_bias = 0;
  float min_lod = 0;
  float max_lod = 0;
  float border[4] = {};
  int reserved[12] = {};
};
static_assert(sizeof(TextureDescriptor) == 104);

/// CUDA_MEMCPY3D.
struct Copy3D {
  struct Side {
    enum Kind : unsigned { in_array = 3, unified = 4 };

    std::size_t origin_and_level[4] = {};
    Kind kind = unified;
    const void* host = nullptr;
    const void* address = nullptr;
    void* array = nullptr;
    void* reserved = nullptr;
    std::size_t pitch = 0;
    std::size_t rows = 0;
  };
  Side from;
  Side to;
  std::size_t row_bytes;
  std::size_t rows;
  std::size_t slices;
};
static_assert(sizeof(Copy3D) == 200);

/// CUarray_format.
constexpr unsigned array_format(Channel type) {
  constexpr unsigned formats[] = {0x01, 0x08, 0x02, 0x09, 0x03, 0x0a, 0x20};
  return formats[static_cast<int>(type)];
}

enum class Toward { array, memory };

/// Copies a whole array from or to dense memory. Waits for pending work, and is complete when it returns.
inline void copy_array(const Context& context, Toward toward, void* array, const void* memory, std::size_t row_bytes,
                       std::size_t rows, std::size_t slices) {
  const Copy3D::Side opaque{.kind = Copy3D::Side::in_array, .array = array};
  const Copy3D::Side dense{.address = memory, .pitch = row_bytes, .rows = rows};
  const bool in = toward == Toward::array;
  const Copy3D copy{in ? dense : opaque, in ? opaque : dense, row_bytes, rows, slices};
  context.synchronize();
  check(driver().copy_3d(&copy), "copy to or from a CUDA array");
  context.synchronize();
}

}  // namespace gpukit::cuda
