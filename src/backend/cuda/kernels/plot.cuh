// Adds a sample to the histogram at once.

#include <gpukit/hints/access.hpp>

namespace flambeau::cuda {

using namespace backend;

GPUKIT_DEVICE void add_directly(const Canvas& canvas, unsigned cell, unsigned shade) {
  const PackedLight light = gpukit::load<gpukit::Load::read_only>(canvas.lights + light_of(shade));
  const unsigned channels[] = {light.red_green & 0xFFFF, light.red_green >> 16, light.blue_hits & 0xFFFF,
                               light.blue_hits >> 16};
#pragma unroll
  for (int c = 0; c < 4; ++c)
    atomicAdd(&canvas.cells[cell].channels[c], static_cast<unsigned long long>(channels[c] * weight_of(shade) >> 8));
}

}  // namespace flambeau::cuda
