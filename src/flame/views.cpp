#include "flame/views.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "flame/camera.hpp"

namespace flambeau {

std::pair<int, int> views_along_sides(const Stereo& stereo) {
  if (stereo.mode == Stereo::Mode::interpolated_images) return {2, stereo.pairs};
  return {stereo.mode == Stereo::Mode::side_by_side ? 2 : 1, 1};
}

Views::Views(const Flame& flame) : stride(flame.stereo.mode == Stereo::Mode::anaglyph ? 2 : 1) {
  std::tie(columns, rows) = views_along_sides(flame.stereo);
  width = std::max(flame.width / columns, 1);
  height = std::max(flame.height / rows, 1);
}

int cells_across(const Flame& flame) { return flame.supersample * Views(flame).stride; }

double cells_per_unit(const Flame& flame) {
  return flame.camera.scale * std::exp2(flame.camera.zoom) * flame.supersample;
}

bool is_3d(const Flame& flame) {
  const Camera& camera = flame.camera;
  return shows_depth(camera) || camera.roll != 0 || camera.shift_x != 0 || camera.shift_y != 0 || camera.shift_z != 0 ||
         flame.fog.density != 0 || flame.solid || camera.projection != Camera::Projection::flat;
}

int mirror_copies(const Flame& flame) {
  constexpr int most = 64;
  const Mirror& mirror = flame.mirror;
  if (mirror.kind != Mirror::Kind::point) return mirror.kind == Mirror::Kind::none ? 1 : 2;
  // JWildfire plots the copy that is not turned twice.
  return std::min(mirror.order, most) + (flame.tone_rule == ToneRule::jwildfire && mirror.order > 1 ? 1 : 0);
}

double samples_per_pixel(const Flame& flame) {
  if (flame.tone_rule == ToneRule::flam3) return std::exp2(2 * flame.camera.zoom);
  const Views views(flame);
  // Two eyes share one picture's samples, and so does each column of interpolated views.
  const int sharers = flame.stereo.mode == Stereo::Mode::interpolated_images ? views.rows : views.count();
  return 1.0 * flame.supersample * mirror_copies(flame) * views.stride / sharers /
         static_cast<double>(std::max<std::size_t>(flame.layers.size(), 1));
}

}  // namespace flambeau
