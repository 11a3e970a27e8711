#include "studio/thumbnail.hpp"

#include <algorithm>
#include <cmath>

#include "flambeau/render.hpp"

namespace flambeau::studio {

std::string thumbnail(Flame flame) {
  constexpr double quality = 60;
  flame.validate();
  double density = 0;
  for (const Layer& layer : flame.layers) density += layer.density;
  flame.quality = std::min(flame.quality, quality / density / std::exp2(2 * flame.camera.zoom));
  flame.supersample = 1;
  flame.estimator.radius = std::min(flame.estimator.radius, 1.0);
  flame.estimator.minimum = 0;
  return encode(Renderer("cpu", 1).render(flame).image, {.type = "jpg", .jpeg_quality = 90});
}

}  // namespace flambeau::studio
