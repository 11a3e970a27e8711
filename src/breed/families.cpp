#include "breed/families.hpp"

#include <array>
#include <complex>
#include <numbers>

#include "breed/parts.hpp"

namespace flambeau::breed {
namespace {

using Complex = std::complex<double>;

Variation root(const char* name, double weight, int power, double dist) {
  return {name, weight, {{"power", power}, {"dist", dist}}};
}

Layer perhaps_bent(std::vector<Xform> xforms, double chance, const Pool& pool, Dice& dice) {
  Layer layer{.xforms = std::move(xforms)};
  if (dice.chance(chance)) layer.finals = {lens(pool, dice)};
  return layer;
}

/// A low root repeats the rings that high roots draw.
Layer julian(const Pool& pool, Dice& dice) {
  const char* const kind = dice.one_of({"julian", "julian", "juliascope"});
  std::vector<Xform> xforms{
      {.weight = dice.between(3, 6),
       .affine = posed({dice.between(0.55, 1.1), dice.chance(0.5) ? 0.125 : dice.unit(), 0, dice.between(0.15, 0.5)}),
       .variations = {root(kind, 1, dice.one_of({2, 2, 2, 3, 4, 5}), -1)}}};
  double radius = dice.between(0.15, 0.3);
  xforms.push_back(figure(0.4, radius, dice));
  for (int rings = dice.whole(1, 3); rings > 0; --rings) {
    radius *= dice.between(1.3, 1.8);
    xforms.push_back({.weight = dice.between(0.4, 0.9),
                      .affine = any_affine(1, 1, 0.15, dice),
                      .variations = {root(kind, radius, dice.whole(4, 20), -1)}});
  }
  return perhaps_bent(xforms, 0.3, pool, dice);
}

/// Inversions and shifts that pack circles.
Layer gasket(const Pool& pool, Dice& dice) {
  const auto inversion = [&](double shift) {
    return Xform{.weight = dice.between(2, 4),
                 .affine = posed({1, dice.one_of({0.25, 0.25, 0.75}), shift, 0}),
                 .variations = {{"spherical"}}};
  };
  std::vector<Xform> xforms{inversion(1), inversion(0)};
  const double step = dice.one_of({2.0, 3.0, dice.between(2, 3)});
  const double turns = dice.one_of({0.0, 0.5});
  for (const double side : {-step, step}) {
    xforms.push_back({.weight = 0.6, .affine = posed({1, turns, 0, side}), .variations = {{}}});
  }
  if (dice.chance(0.6)) xforms.push_back(figure(0.15, dice.between(0.15, 0.4), dice));
  return perhaps_bent(xforms, 0.5, pool, dice);
}

/// Two Möbius maps and their inverses, by "Grandma's recipe" of Mumford, Series and Wright, from traces near 2.
Layer kleinian(const Pool& pool, Dice& dice) {
  const Complex i{0, 1}, ta{dice.between(1.82, 2), dice.around(0.25)};
  const Complex tb = dice.chance(0.5) ? Complex{2} : Complex{dice.between(1.88, 2.1), dice.around(0.2)};
  const Complex tab = (ta * tb - std::sqrt(ta * ta * tb * tb - 4.0 * (ta * ta + tb * tb))) / 2.0;
  const Complex z = (tab - 2.0) * tb / (tb * tab - 2.0 * ta + 2.0 * i * tab);
  const std::array<std::array<Complex, 4>, 2> generators{
      {{ta / 2.0, (ta * tab - 2.0 * tb + 4.0 * i) / ((2.0 * tab + 4.0) * z),
        (ta * tab - 2.0 * tb - 4.0 * i) * z / (2.0 * tab - 4.0), ta / 2.0},
       {(tb - 2.0 * i) / 2.0, tb / 2.0, tb / 2.0, (tb + 2.0 * i) / 2.0}}};
  std::vector<Xform> xforms;
  const double persistence = dice.between(4, 10);
  for (const auto& [a, b, c, d] : generators) {
    for (const std::array<Complex, 4>& map : {std::array{a, b, c, d}, std::array{d, -b, -c, a}}) {
      Variation mobius{"Mobius"};
      for (std::size_t k = 0; k < map.size(); ++k) {
        mobius.parameters[std::string("Re_") + "ABCD"[k]] = map[k].real();
        mobius.parameters[std::string("Im_") + "ABCD"[k]] = map[k].imag();
      }
      // No map undoes the last, and long runs of one reach into the spirals.
      std::vector<double> xaos(4, 1);
      xaos[xforms.size()] = persistence;
      xaos[xforms.size() ^ 1] = 0;
      xforms.push_back({.variations = {mobius}, .xaos = xaos, .animate = false});
    }
  }
  xforms.push_back(figure(0.5, dice.between(0.15, 0.35), dice));
  xforms.back().post = any_affine(1, 1, 0.5, dice);
  return perhaps_bent(xforms, 0.5, pool, dice);
}

/// A slight ripple, applied hundreds of times, combs what a rare xform throws in.
Layer gnarl(const Pool& pool, Dice& dice) {
  const double frequency = dice.between(3, 9), ripple = dice.between(0.18, 0.5) / frequency;
  const Variation waves{"waves2",
                        1,
                        {{"freqx", frequency},
                         {"freqy", frequency * dice.one_of({1.0, 1.0, 0.5, 1.5})},
                         {"scalex", ripple},
                         {"scaley", dice.either_sign(ripple)}}};
  const double turns = dice.one_of({0.25, 0.25, 0.25, 0.5, 1.0 / 3, 1.0 / 6});
  return perhaps_bent(
      {{.weight = dice.between(40, 90),
        .affine = posed({dice.between(0.988, 0.998), turns + dice.around(0.007), dice.around(0.3), dice.around(0.3)}),
        .variations = {waves}},
       {.affine = any_affine(0.8, 1.2, 1, dice),
        .variations = {pool.draw({"spherical", "julian", "cylinder", "bubble", "elliptic"}, dice.between(1, 2),
                                 dice)}}},
      0.15, pool, dice);
}

/// `splits` opens a gap, and `elliptic` bends it into arches.
Layer elliptic(const Pool& pool, Dice& dice) {
  const double tilt = dice.chance(0.6) ? 0 : dice.around(0.06);
  std::vector<Xform> xforms{
      {.affine = posed({dice.between(1.1, 2), dice.one_of({0.25, 0.25, 0.0}) + tilt, 0, dice.chance(0.6) ? 0 : 0.3}),
       .variations = {{"elliptic"}}},
      {.weight = dice.between(1, 1.6),
       .affine = posed({dice.between(0.9, 1.4), dice.one_of({0.0, 0.25})}),
       .variations = {{"splits", 1, {{"x", dice.between(0.6, 1.1)}, {"y", dice.chance(0.6) ? 0 : dice.unit() / 2}}}}}};
  if (dice.chance(0.5)) xforms.push_back(figure(0.08, dice.between(0.2, 0.5), dice));
  return perhaps_bent(xforms, 0.85, pool, dice);
}

/// `disc` weaves a thin ring into fans.
Layer disc(const Pool& pool, Dice& dice) {
  return perhaps_bent(
      {{.weight = dice.between(2, 5), .affine = any_affine(1, 2.8, 0.5, dice), .variations = {{"disc"}}},
       {.affine = any_affine(1, 1, 0.2, dice),
        .variations = {root("julian", dice.between(0.7, 1.1), dice.whole(12, 50), -1)}},
       figure(0.12, dice.between(0.2, 0.4), dice)},
      0.35, pool, dice);
}

/// One xform that all but keeps sizes winds copies of the rest into a spiral.
Layer spiral(const Pool& pool, Dice& dice) {
  const double arms = dice.whole(1, 5), shrink = dice.between(0.93, 0.975);
  const double turns = 1 / arms + dice.either_sign(dice.between(0.04, 0.09)) / arms;
  std::vector<Xform> xforms{
      {.weight = 0.8 / (1 - shrink), .affine = posed({shrink, turns}), .variations = {{}}},
      {.affine = any_affine(0.6, 1.2, 0.4, dice),
       .post = posed({.x = 1.7}),
       .variations = {pool.draw({"spherical", "linear", "linear", "julian", "eyefish", "bubble", "curl"},
                                dice.between(0.2, 0.4), dice)}}};
  if (dice.chance(0.6)) {
    xforms.push_back(figure(0.25, dice.between(0.1, 0.22), dice));
    xforms.back().post = posed({.x = dice.between(1.3, 2.2), .y = dice.around(0.5)});
  }
  return perhaps_bent(xforms, 0.35, pool, dice);
}

/// Steps across the sides of a hyperbolic tile carry one motif over the disc.
Layer hyperbolic(const Pool& pool, Dice& dice) {
  const auto [p, q] =
      dice.one_of<std::pair<double, double>>({{3, 7}, {3, 8}, {4, 5}, {4, 6}, {5, 4}, {6, 4}, {7, 3}, {5, 5}});
  std::vector<Xform> xforms{
      {.weight = dice.between(3, 6),
       .affine = posed({.turns = 0.5}),
       .variations = {{"hypertile1", 1, {{"p", p}, {"q", q}}}},
       .animate = false},
      {.affine = any_affine(1, 2, 0.1, dice),
       .variations = {pool.draw({"linear", "bubble", "julian", "disc", "eyefish"}, dice.between(0.15, 0.35), dice)}}};
  if (dice.chance(0.6)) xforms.push_back(figure(0.3, dice.between(0.08, 0.25), dice));
  return perhaps_bent(xforms, 0.45, pool, dice);
}

/// Copies around a polygon, with a round motif between them.
Layer tiling(const Pool& pool, Dice& dice) {
  const int sides = dice.whole(3, 6);
  const double shrink = std::array{0.56, 0.45, 0.39, 0.34}[sides - 3] * dice.between(0.92, 1.1);
  const double twist = dice.one_of({0.0, 0.5, dice.unit()});
  std::vector<Xform> xforms;
  xforms.reserve(sides + 2);
  for (int side = 0; side < sides; ++side) {
    xforms.push_back({.affine = posed({shrink, twist, 0, shrink - 1}),
                      .post = posed({.turns = static_cast<double>(side) / sides}),
                      .variations = {{}}});
  }
  xforms.push_back(
      {.weight = sides / 3.0,
       .affine = posed({dice.between(1, 3)}),
       .variations = {pool.draw({"bubble", "eyefish", "spherical", "loonie", "scry"}, dice.between(0.2, 0.5), dice)}});
  if (dice.chance(0.5)) xforms.push_back(figure(0.3, dice.between(0.1, 0.25), dice));
  return perhaps_bent(xforms, 0.6, pool, dice);
}

/// A Julia set by inverse iteration, with beads along the way to it.
Layer beads(const Pool& pool, Dice& dice) {
  // Just outside the Mandelbrot set's cardioid, the set is full of spirals.
  const Complex multiplier = std::polar(dice.between(0.97, 1.12), dice.between(0.5, 3));
  const Complex c = multiplier / 2.0 - multiplier * multiplier / 4.0;
  std::vector<Xform> xforms{
      {.weight = dice.between(6, 12),
       .affine = {.e = -c.real(), .f = -c.imag()},
       .variations = {root("julian", 1, 2, 1)}},
      figure(0.5, dice.between(0.12, 0.3), dice),
      {.affine = any_affine(0.7, 1.4, 0.3, dice),
       .variations = {pool.draw({"spherical", "julian", "linear", "bubble"}, dice.between(0.2, 0.6), dice)}}};
  return perhaps_bent(xforms, 0.5, pool, dice);
}

/// A stem that curls, and small copies of the whole on either side.
Layer frond(const Pool& pool, Dice& dice) {
  const double shrink = dice.between(0.84, 0.93), spread = dice.between(0.12, 0.22), leaf = dice.between(0.24, 0.36);
  std::vector<Xform> xforms{{.weight = 1.2 / (1 - shrink),
                             .affine = posed({shrink, dice.either_sign(dice.between(0.015, 0.07)), 0, -0.3}),
                             .variations = {{}}}};
  for (const double side : {-spread, spread}) {
    xforms.push_back({.affine = posed({leaf, side, 0, dice.around(0.1)}),
                      .variations = {pool.draw({"linear", "linear", "eyefish", "curl", "sinusoidal"}, 1, dice)}});
  }
  xforms.push_back(figure(0.25, dice.between(0.04, 0.1), dice));
  return perhaps_bent(xforms, 0.4, pool, dice);
}

/// Inversions in circles that barely overlap, with beads that they enlarge like blown glass.
Layer glass(const Pool& pool, Dice& dice) {
  std::vector<Xform> xforms;
  const int circles = dice.whole(3, 6);
  const double radius = std::sin(std::numbers::pi / circles) * dice.between(1, 1.4);
  const double twist = dice.chance(0.3) ? 0 : dice.around(0.2);
  for (int circle = 0; circle < circles; ++circle) {
    const double place = static_cast<double>(circle) / circles;
    const Complex centre = std::polar(1.0, 2 * std::numbers::pi * place);
    xforms.push_back({.weight = dice.between(1, 2),
                      .affine = posed({1, 0, -centre.real(), -centre.imag()}),
                      .post = posed({1, twist, centre.real(), centre.imag()}),
                      .variations = {{"spherical", radius * radius}}});
    // An inversion all but undoes itself.
    xforms.back().xaos.assign(circles, 1);
    xforms.back().xaos[circle] = 0;
  }
  xforms.push_back(figure(0.25 * circles, std::max(1 - radius, 0.15), dice));
  xforms.push_back({.weight = 0.3 * circles, .affine = any_affine(0.25, 0.5, 0, dice), .variations = {{}}});
  return perhaps_bent(xforms, 0.5, pool, dice);
}

/// A conformal map that unrolls the plane, and one that rolls it up again.
Layer filigree(const Pool& pool, Dice& dice) {
  const auto upright = [&](double smallest, double largest) {
    return posed({dice.scale(smallest, largest), dice.whole(0, 7) / 8.0, dice.one_of({0.0, 0.0, 0.5, 1.0})});
  };
  return perhaps_bent(
      {{.weight = dice.between(1, 3),
        .affine = upright(0.8, 2),
        .variations = {pool.draw({"bipolar", "bipolar", "polar2", "elliptic", "loonie"}, 1, dice)}},
       {.weight = dice.between(1, 3),
        .affine = upright(0.7, 1.4),
        .variations = {pool.draw({"spherical", "julian", "juliascope", "foci", "cpow"}, dice.between(0.5, 1), dice)}},
       figure(0.2, dice.between(0.15, 0.35), dice)},
      0.3, pool, dice);
}

Layer free_form(const Pool& pool, Dice& dice) {
  std::vector<Xform> xforms;
  for (int count = dice.whole(2, 3); count > 0; --count) xforms.push_back(any_xform(pool, dice));
  if (dice.chance(0.7)) {
    xforms.front() = {.weight = dice.between(3, 8),
                      .affine = any_affine(0.8, 0.95, 0.5, dice),
                      .variations = {pool.draw({"linear"}, 1, dice)}};
  }
  return perhaps_bent(xforms, 0.3, pool, dice);
}

Layer mandala(const Pool& pool, Dice& dice) { return {.xforms = {any_xform(pool, dice), any_xform(pool, dice)}}; }

constexpr std::array<Family, 15> all_families{{{"julian", julian},
                                               {"gasket", gasket},
                                               {"kleinian", kleinian},
                                               {"gnarl", gnarl},
                                               {"elliptic", elliptic},
                                               {"disc", disc},
                                               {"spiral", spiral},
                                               {"hyperbolic", hyperbolic},
                                               {"tiling", tiling},
                                               {"beads", beads},
                                               {"frond", frond},
                                               {"glass", glass},
                                               {"filigree", filigree},
                                               {"mandala", mandala, 1},
                                               {"free", free_form}}};

}  // namespace

std::span<const Family> families() { return all_families; }

const Family& free_family() { return all_families.back(); }

}  // namespace flambeau::breed
