// Variations that also set the colour coordinate.

#include "variations/catalog.hpp"
#include "variations/shared/plane.hpp"

namespace flambeau::variations {
namespace {

Result dc_linear(Call& v, Real offset, Real angle, Real scale) {
  const Vec2 own = v.weight * xy(v);
  const Real slope = 0.5 / select(scale == 0, 1e-5, scale);
  v.color = fract(abs(dot(polar(slope, angle), own + Vec2{v.sum.x, v.sum.y}) + (slope * offset + 0.5)));
  return {own.x, own.y, v.weight * v.z};
}

}  // namespace

void declare_direct_color(Catalog& catalog) {
  catalog.add("dc_linear", "Like linear, and runs through the palette along one direction.",
              {real("offset", 0), real("angle", 0), real("scale", 1)}, dc_linear);
}

}  // namespace flambeau::variations
