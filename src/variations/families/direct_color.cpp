// Variations that also set the colour coordinate.

#include "variations/catalog.hpp"
#include "variations/shared/noise.hpp"
#include "variations/shared/plane.hpp"

namespace flambeau::variations {
namespace {

Result dc_linear(Call& v, Real offset, Real angle, Real scale) {
  const Vec2 own = v.weight * xy(v);
  const Real slope = 0.5 / select(scale == 0, 1e-5, scale);
  v.color = fract(abs(dot(polar(slope, angle), own + Vec2{v.sum.x, v.sum.y}) + (slope * offset + 0.5)));
  return {own.x, own.y, v.weight * v.z};
}

/// The choice, from 0 to `last`, that a parameter makes.
int choice(Real parameter, int last) { return fixed(to_int(clamp(parameter, 0, last))); }

enum class Patch : std::uint8_t { square, disc, blur };

struct PatchPoint {
  Vec2 position;
  Real extent;  ///< How far out it is, for fading the rim.
};

PatchPoint random_in_patch(Patch patch, Real size) {
  if (patch == Patch::square) {
    const Real x = size * (random_unit() - 0.5);
    const Real y = size * (random_unit() - 0.5);
    return {{x, y}, max(abs(x), abs(y))};
  }
  const Real extent = size * (patch == Patch::disc ? sqrt(random_unit()) : random_unit());
  return {polar(0.5 * extent, tau * random_unit()), extent};
}

enum class Surface : std::uint8_t { flat, inverted, half_sphere, quarter_sphere, bubble, tall_bubble };

/// Lays the plane into the space that the noise fills.
Point on_surface(Surface surface, Vec2 p) {
  const auto level = [](Vec2 q) { return Point{q.x, q.y, 0}; };
  switch (surface) {
    case Surface::flat: return level(p);
    case Surface::inverted: return level(p / not_zero(norm(p)));
    case Surface::half_sphere: return level(p / (norm(p) + 0.5));
    case Surface::quarter_sphere: return level(p / (norm(p) + 0.25));
    default: return {p.x, p.y, (surface == Surface::bubble ? 1 : 2) * sqrt(abs(0.25 - norm(p)))};
  }
}

Result dc_perlin(Call& v, Real shape, Real map, Real select_centre, Real select_range, Real centre, Real range,
                 Real edge, Real scale, Real octaves, Real amps, Real freqs, Real z, Real select_bailout) {
  const Real band_start = select_centre - select_range;
  const Real lowest = select(band_start < -2, -3, min(band_start, 0.75));
  const Real highest = max(select_centre + select_range, -0.75);

  // Points are drawn until the noise at one lies in the selected band, or the retries run out.
  Var<Real> x;
  Var<Real> y;
  Var<Real> noise;
  Var<Real> retries(select_bailout);
  repeat(1001, [&] {
    const PatchPoint point = random_in_patch(static_cast<Patch>(choice(shape, 2)), 1 + edge);
    const Point at = on_surface(static_cast<Surface>(choice(map, 5)), point.position);
    const Real value = perlin_noise({scale * at.x, scale * at.y, scale * (at.z + z)}, amps, freqs, choice(octaves, 5));
    x = point.position.x;
    y = point.position.y;
    noise = value;
    retries = retries.get() - 1;

    // Towards the rim the noise is driven away from zero, and so out of the band.
    const Real rim = max(point.extent - (1 - edge), 0) / not_zero(edge);
    const Real driven = value * (1 + 5 * square(rim)) + select(value > 0, rim, -rim);
    return (driven < lowest || driven > highest) && retries.get() >= 0;
  });
  v.color = fract(centre + range * noise.get());
  return v.weight * Vec2{x.get(), y.get()};
}

}  // namespace

void declare_direct_color(Catalog& catalog) {
  catalog.add("dc_linear", "Like linear, and runs through the palette along one direction.",
              {real("offset", 0), real("angle", 0), real("scale", 1)}, dc_linear);

  catalog.add("dc_perlin", "Fills a square or a disc with clouds, shaped and coloured by Perlin noise.",
              {integer("shape", 0, 0, 2), integer("map", 0, 0, 5), real("select_centre", 0, -1, 1),
               real("select_range", 1, 0.1, 2), real("centre", 0.25), real("range", 0.25), real("edge", 0),
               real("scale", 1), integer("octaves", 2, 1, 5), real("amps", 2), real("freqs", 2), real("z", 0),
               integer("select_bailout", 10, 2, 1000)},
              dc_perlin);
}

}  // namespace flambeau::variations
