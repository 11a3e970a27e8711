#include "studio/thumbnail.hpp"

#include <algorithm>
#include <cmath>

#include "flambeau/render.hpp"

namespace flambeau::studio {

std::string thumbnail(Flame flame) {
  constexpr double usual_quality = 60, most_samples = 16e6;
  flame.validate();
  double density = 0;
  for (const Layer& layer : flame.layers) density += layer.density;
  const double per_quality = density * std::exp2(2 * flame.camera.zoom);
  const double most_quality = std::min(flame.quality, most_samples / flame.width / flame.height / per_quality);
  flame.quality = std::min(most_quality, usual_quality / per_quality);
  flame.supersample = 1;
  flame.estimator.radius = std::min(flame.estimator.radius, 1.0);
  flame.estimator.minimum = 0;
  Renderer renderer("cpu", 1);
  Rendering drawn = renderer.render(flame, {.steer = Steer::off});

  // In a zoom most samples miss the frame. It gets more of them, which are steered if that pays.
  constexpr double fair_share = 0.4, most_times = 8;
  const double share = static_cast<double>(drawn.stats.samples_plotted) / static_cast<double>(drawn.stats.iterations);
  if (share < fair_share / 4) {
    flame.quality = std::min(most_quality, flame.quality * std::min(fair_share / share, most_times));
    drawn = renderer.render(flame);
  }
  return encode(drawn.image, {.type = "jpg", .jpeg_quality = 90});
}

}  // namespace flambeau::studio
