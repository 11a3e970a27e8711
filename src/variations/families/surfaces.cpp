// Maps onto surfaces in space.

#include "variations/catalog.hpp"
#include "variations/shared/complex.hpp"

namespace flambeau::variations {
namespace {

Result ho(Call& v, Real x_power, Real y_power, Real z_power) {
  const auto swell = [](Real a, Real power) { return pow(abs(a), power) + power * a; };
  const auto lean = [&](Real a) { return atan2(square(a), square(v.z)) / 4; };
  const Vec2 ring = polar(cos(v.y), v.x);
  return with_z(v.weight * Vec2{swell(ring.x, x_power) + lean(v.y), swell(ring.y, y_power) + lean(v.x)},
                v.weight * swell(sin(v.y), z_power));
}

Result mobius_strip(Call& v, Real radius, Real width, Real rect_x, Real rect_y, Real turns_x, Real turns_y) {
  const auto share = [](Real a, Real half_period) { return fract(a / (2 * half_period) + 0.5); };
  const Real around = select(rect_x == 0, 0, tau * share(v.x, rect_x));
  const Real across = select(rect_y == 0, 0, (2 * width) * share(v.y, rect_y) - width);
  const Vec2 section = polar(across, around / 2);
  const Vec2 plan = polar(radius + section.x, around);
  const Vec2 tipped = rotate({plan.y, section.y}, -tau * turns_y);
  return v.weight * Vec2{rotate({plan.x, tipped.y}, tau * turns_x).x, tipped.x};
}

Result taurus(Call& v, Real r, Real n, Real inv, Real sor) {
  const Real ring = r * lerp(cos(n * v.x), 1, inv);
  return with_z(polar(v.weight * (ring + sin(v.y)), v.x), (v.weight * sor) * cos(v.y) + (1 - sor) * v.y);
}

/// The profile of a rose's petals along the radius `r`.
struct PetalProfile {
  Real length, shape, ripples, third_shape, slope, curve;

  Bool mirrored() const { return shape < 0 || third_shape < 0; }

  /// Blends three shapes, whose ripples follow the first, second and fourth powers of the radius.
  Real height(Real r) const {
    const Real along = r / length;
    const auto ripple = [&](Real position) { return sin((pi * abs(ripples)) * position); };
    const Real arch = (curve / 2) * sin(pi * along);
    const Real chirp = (curve / 2) * sin(pi * square(along));
    const Real rise = (0.4 * slope) * r;
    const Real first = ripple(along) + rise + select(mirrored(), chirp, arch);
    const Real second = ripple(square(along)) + rise + arch;
    const Real third = ripple(square(square(along))) + rise * r + select(mirrored(), arch, chirp);
    return lerp(lerp(first, second, clamp(abs(shape) - 1, 0, 1)), third, min(abs(third_shape), 1));
  }
};

Result rose3d(Call& v, Real length, Real petals, Real phase, Real height, Real mirror_height, Real mirror_scale,
              Real shape, Real ripples, Real third_shape, Real transparency, Real distance, Real slope, Real curve,
              Real frequency, Real wiggle_scale, Real offset) {
  const PetalProfile profile{length, shape, ripples, third_shape, slope, curve};
  const Bool reflected = random_unit() < select(profile.mirrored(), min(square(transparency), 1) / 2, 0);
  const Real wiggle_phase = (petals * frequency / 2) * v.angle() + tau * offset / not_zero(petals);
  const Real wiggle = (wiggle_scale / 8) * v.r2() * sin(wiggle_phase);
  const Real z = select(reflected, mirror_height, height) * profile.height(v.r()) + wiggle + distance;
  const Real reach = select(reflected, mirror_scale, 1) * length * cos(petals * v.angle() + phase);
  const Real half = v.weight / 2;
  return with_z(polar(half * reach, v.angle()), select(reflected, -half, half) * z);
}

}  // namespace

void declare_surfaces(Catalog& catalog) {
  catalog.add("helicoid", "Twists space about the z axis.", {real("frequency", 1)},
              [](Call& v, Real frequency) -> Result {
                return with_z(xy(v) * polar(v.weight, (tau * frequency) * v.z), v.weight * v.z);
              });

  catalog.add("helix", "Bends lines along z into helices.", {real("frequency", 1), real("width", 0.5)},
              [](Call& v, Real frequency, Real width) -> Result {
                return with_z(v.weight * (xy(v) + polar(width, (tau * frequency) * v.z)), v.weight * v.z);
              });

  catalog.add("psphere", "Reads x and y as angles on a pinched sphere; the weight is their frequency.",
              {real("zscale", 0)}, [](Call& v, Real z_scale) -> Result {
                const Vec2 around = polar(1, (pi * v.weight) * v.x);
                const Vec2 down = polar(1, (pi * v.weight) * v.y);
                return {-(around.x * down.y), around.y * down.x, z_scale * down.x};
              });

  catalog.add("svf", "A rose curve spun about the z axis.", {real("n", 2)}, [](Call& v, Real n) -> Result {
    const Vec2 rose = polar(v.weight * cos(n * v.y), v.y);
    return with_z(polar(rose.x, v.x), rose.y);
  });

  catalog.add(
      "sinusoidal3D", "Takes the sine of x and of y, with a depth that follows the angle.", {}, [](Call& v) -> Result {
        return with_z(v.weight * Vec2{sin(v.x), sin(v.y)}, v.weight * atan2(square(v.x), square(v.y)) * cos(v.z));
      });

  catalog.add("ho", "Wraps the plane around a hyperbolic octahedron.",
              {real("xpow", 3), real("ypow", 3), real("zpow", 3)}, ho);
  catalog.add("mobius_strip", "Wraps a rectangle around a Möbius strip, seen from any side.",
              {real("radius", 2), real("width", 1), real("rect_x", tau), real("rect_y", 1), real("rotate_x", 0),
               real("rotate_y", 0)},
              mobius_strip);
  catalog.add("taurus", "Wraps the plane around a torus with a wavy ring.",
              {real("r", 3), real("n", 5), real("inv", 1.5), real("sor", 1)}, taurus);
  catalog.add("pRose3D", "A rose curve whose petals are shaped in depth, with an optional reflection.",
              {nonzero("l", 1), real("k", 3), real("c", 0), real("z1", 1), real("z2", 1), real("refSc", 1),
               real("opt", 1), real("optSc", 1), real("opt3", 0), real("transp", 0.5), real("dist", 1),
               real("wagsc", 0), real("crvsc", 0), real("f", 3), real("wigsc", 0), real("offset", 0)},
              rose3d);
}

}  // namespace flambeau::variations
