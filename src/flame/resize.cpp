#include <fmt/format.h>

#include "flambeau/error.hpp"
#include "flambeau/flame.hpp"
#include "flame/limits.hpp"

namespace flambeau {

void Flame::resize(int new_width, int new_height) {
  if (new_width < 1 || new_height < 1 || new_width > limits::side || new_height > limits::side) {
    throw Error(fmt::format("the size is {}x{}; each side must be from 1 to {}", new_width, new_height, limits::side));
  }
  if (width < 1) throw Error(fmt::format("a flame of width {} has no field of view to keep", width));
  camera.scale *= static_cast<double>(new_width) / width;
  width = new_width;
  height = new_height;
}

}  // namespace flambeau
