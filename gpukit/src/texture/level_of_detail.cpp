#include "level_of_detail.hpp"

#include <cmath>

#include "addressing.hpp"

namespace gpukit::detail {
namespace {

int to_fixed(float lod) { return std::isnan(lod) ? 0 : static_cast<int>(std::clamp(lod, -64.0F, 64.0F) * unit); }

}  // namespace

float gradient_lod(const TextureDescription& texture, const Fetch& fetch) {
  const TexturePoint size = size_of(texture);
  return is_cube(texture.shape) ? cube_gradient_lod(fetch.at, fetch.dx, fetch.dy, size.x)
                                : gradient_lod(fetch.dx, fetch.dy, size);
}

int level_of_detail(const TextureStorage& texture, const Fetch& fetch) {
  const int last = (texture.description.levels - 1) * unit;
  if (last == 0) return 0;
  const Sampler& sampler = texture.sampler;
  int lod = 0;
  if (fetch.form == FetchForm::lod) lod = to_fixed(fetch.lod) + to_fixed(sampler.lod_bias);
  if (fetch.form == FetchForm::gradients)
    lod = to_fixed(gradient_lod(texture.description, fetch)) + to_fixed(sampler.lod_bias);
  return std::min(std::clamp(lod, to_fixed(sampler.min_lod), to_fixed(sampler.max_lod)), last);
}

}  // namespace gpukit::detail
