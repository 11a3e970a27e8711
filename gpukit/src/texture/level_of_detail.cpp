#include "level_of_detail.hpp"

#include <cmath>
#include <functional>

#include "addressing.hpp"
#include "cube.hpp"

namespace gpukit::detail {
namespace {

using Vector = std::array<double, 3>;

int to_fixed(double lod) { return std::isnan(lod) ? 0 : static_cast<int>(std::clamp(lod, -64.0, 64.0) * unit); }

/// The hardware's estimate, which needs no square root.
double length(Vector v) {
  for (double& component : v) component = std::isnan(component) ? 0 : std::abs(component);
  std::sort(v.begin(), v.end(), std::greater());
  return v[0] + v[1] * 11 / 32 + v[2] / 4;
}

/// A gradient in texels of level 0.
Vector in_texels(const TextureStorage& texture, TexturePoint at, TexturePoint gradient) {
  Vector v{gradient.x, gradient.y, gradient.z};
  if (is_cube(texture.description.shape)) {
    const Vector direction{at.x, at.y, at.z};
    const int face = face_of(direction);
    const auto [s, t, m] = in_frame(face, direction);
    const auto [ds, dt, dm] = in_frame(face, v);
    v = {(ds - s * dm / m) / (2 * m), (dt - t * dm / m) / (2 * m), 0};
  }
  const std::array<Size, 3> size = texture.extents(0);
  for (int axis = 0; axis < 3; ++axis) {
    v[axis] = axis < axes_of(texture.description.shape) ? v[axis] * static_cast<double>(size[axis]) : 0;
  }
  return v;
}

int gradient_lod(const TextureStorage& texture, const Fetch& fetch) {
  const Vector dx = in_texels(texture, fetch.at, fetch.dx);
  const Vector dy = in_texels(texture, fetch.at, fetch.dy);
  const double diagonal = std::max(length({dx[0] + dy[0], dx[1] + dy[1], dx[2] + dy[2]}),
                                   length({dx[0] - dy[0], dx[1] - dy[1], dx[2] - dy[2]}));
  return to_fixed(std::log2(std::max({length(dx), length(dy), diagonal * 11 / 16})));
}

}  // namespace

int level_of_detail(const TextureStorage& texture, const Fetch& fetch) {
  const int last = (texture.description.levels - 1) * unit;
  if (last == 0) return 0;
  const Sampler& sampler = texture.sampler;
  int lod = 0;
  if (fetch.form == FetchForm::lod) lod = to_fixed(fetch.lod) + to_fixed(sampler.lod_bias);
  if (fetch.form == FetchForm::gradients) lod = gradient_lod(texture, fetch) + to_fixed(sampler.lod_bias);
  return std::min(std::clamp(lod, to_fixed(sampler.min_lod), to_fixed(sampler.max_lod)), last);
}

}  // namespace gpukit::detail
