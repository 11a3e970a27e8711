#pragma once

#include "develop/recipe.hpp"
#include "film/histogram.hpp"
#include "flambeau/image.hpp"

namespace flambeau::cpu {

Image develop(const develop::Recipe& recipe, gpukit::TiledView<const backend::Cell, backend::tile_bits> histogram,
              int threads);

}  // namespace flambeau::cpu
