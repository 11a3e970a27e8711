// Figures traced by one long orbit of a map, whatever the input.
//
// These maps keep areas, so an orbit does not settle: it wanders outwards for as long as it runs. JWildfire's runs for
// millions of steps and a flame's orbit here for thousands. So the host follows a long one and notes milestones, and
// each point walks on from a random milestone to about the next.

#include <array>
#include <cmath>

#include "variations/catalog.hpp"
#include "variations/shared/kept.hpp"
#include "variations/shared/plane.hpp"
#include "variations/shared/seeded.hpp"
#include "variations/shared/sum.hpp"

namespace flambeau::variations::orbits_family {
namespace {

constexpr int milestone_count = 16384;
constexpr int steps_between = 128;

// A map is written once, for the host's doubles and for recorded numbers.
using expr::abs;
using expr::cos;
using expr::floor;
using expr::sign;
using expr::sin;
using expr::sqrt;
double abs(double a) { return std::abs(a); }
double cos(double a) { return std::cos(a); }
double floor(double a) { return std::floor(a); }
double sign(double a) { return a > 0 ? 1 : a < 0 ? -1 : 0; }
#ifdef _WIN32
// One wrong last bit sends a chaotic orbit elsewhere. Java and glibc round nearly every sine rightly; MinGW does not.
double sin(double a) { return static_cast<double>(std::sin(static_cast<long double>(a))); }
#else
double sin(double a) { return std::sin(a); }
#endif
double sqrt(double a) { return std::sqrt(a); }

/// The next place on the orbit from `start`. `map` takes a state, whose first two numbers are a place, and `constants`.
template <std::size_t Size, std::size_t Count, class Map>
Vec2 next_place(Call& v, const std::array<Real, Size>& start, const std::array<Real, Count>& constants, Map map) {
  std::array<double, Size> state{};
  std::array<double, Count> known{};
  Ingredients ingredients;
  for (std::size_t k = 0; k < Size; ++k) ingredients.numbers.push_back(state[k] = fixed(start[k]));
  for (std::size_t k = 0; k < Count; ++k) ingredients.numbers.push_back(known[k] = fixed(constants[k]));
  const auto milestones = kept(ingredients, [&] {
    std::vector<Real> noted;
    for (int milestone = 0; milestone < milestone_count; ++milestone) {
      noted.insert(noted.end(), state.begin(), state.end());
      for (int step = 0; step < steps_between; ++step) state = map(state, known);
    }
    return Table<Real>(noted);
  });

  Var<Real>& steps_left = v.memory.take();
  std::array<Var<Real>*, Size> held{};
  for (Var<Real>*& variable : held) variable = &v.memory.take();
  when(steps_left.get() == 0, [&] {
    const Int first = (random_bits() & (milestone_count - 1)) * Size;
    // Where the orbit is chaotic the nudge grows, so that a large picture does not run out of places.
    const Real nudge = 1 + 0x1p-18 * random_signed();
    for (std::size_t k = 0; k < Size; ++k) *held[k] = (*milestones)[first + k] * (k < 2 ? nudge : 1);
    steps_left = steps_between;
  });
  std::array<Real, Size> now;
  for (std::size_t k = 0; k < Size; ++k) now[k] = held[k]->get();
  now = map(now, constants);
  for (std::size_t k = 0; k < Size; ++k) *held[k] = now[k];
  steps_left = steps_left.get() - 1;
  return {now[0], now[1]};
}

Result gingerbread_man(Call& v) {
  discard_flat_sum(v, true);
  return v.weight * next_place<2, 0>(v, {-0.1, 0}, {}, [](auto p, auto) {
           return std::array{1 - p[1] + abs(p[0]), p[0]};
         });
}

/// The seed only tells JWildfire's editor which numbers to offer.
Result hopalong(Call& v, Real /*seed*/, Real given_a, Real given_b, Real given_c, Real x, Real y) {
  return v.weight * next_place<2, 3>(v, {x, y}, {given_a, given_b, given_c}, [](auto p, auto constants) {
           const auto [a, b, c] = constants;
           return std::array{p[1] - sign(p[0]) * sqrt(abs(b * p[0] - c)), a - p[0]};
         });
}

Result threeply(Call& v, Real a, Real b, Real c) {
  const auto map = [](auto p, auto constants) {
    const auto [shift, ripple, offset, slope] = constants;
    return std::array{p[1] - sign(p[0]) * abs(sin(p[0]) * ripple + offset - p[0] * slope), shift - p[0]};
  };
  discard_flat_sum(v, true);
  return (0.001 * v.weight) * next_place<2, 4>(v, {0, 0}, {a, cos(b), c, sin(a + b + c)}, map);
}

Result mcmillan(Call& v, Real a, Real b, Real x, Real y) {
  const auto two_steps = [](auto p, auto constants) {
    const auto after = [&](auto last, auto now) {
      return 2 * constants[0] * (now / (1 + now * now)) - last + constants[1] * now;
    };
    const auto next = after(p[0], p[1]);
    return std::array{next, after(p[1], next)};
  };
  return v.weight * next_place<2, 2>(v, {x, y}, {a, b}, two_steps);
}

/// In place of the given damping JWildfire draws one from the seed, which also shifts mu. It has counted the seed
/// up by the time it renders.
Result gumowski_mira(Call& v, Real seed, Real shift, Real /*damping*/, Real stiffness) {
  const auto map = [](auto p, auto constants) {
    const auto slope = constants[0], damping = constants[1], falloff = constants[2];
    const auto kick = [&](auto x) { return slope * x + 2 * (1 - slope) * (x * x) / (1 + x * x); };
    const auto x = p[1] + damping * (1 - falloff * p[1] * p[1]) * p[1] + kick(p[0]);
    return std::array{x, kick(x) - p[0]};
  };
  const double damping = 1e-6 + 0.99e-6 * JavaRandom(fixed(to_int(seed)) + std::int64_t{1}).unit();
  const Real mu = select(seed >= 1, 0.002, 0.0005) - 0.08 + shift;
  discard_flat_sum(v, true);
  return v.weight * next_place<2, 3>(v, {5, 5}, {mu, uniform(damping), stiffness}, map);
}

/// A walk whose curvature grows by the same amount at each step. Angles are in turns.
Result curlicue(Call& v, Real seed) {
  const auto map = [](auto state, auto growth) {
    const auto [x, y, heading, bend] = state;
    const auto wrapped = [](auto turns) { return turns - floor(turns); };
    return std::array{x + 0.001 * cos(tau * heading), y + 0.001 * sin(tau * heading), wrapped(heading + bend),
                      wrapped(bend + growth[0])};
  };
  return v.weight * next_place<4, 1>(v, {}, {uniform(JavaRandom(fixed(to_int(seed))).unit())}, map);
}

}  // namespace

void declare(Catalog& catalog) {
  catalog
      .adopt("gingerbread_man",
             "An orbit of Robert Devaney's gingerbread man map, in place of the variations before it.", {},
             gingerbread_man)
      .always_acts();

  catalog
      .adopt("hopalong", "An orbit of Barry Martin's hopalong map.",
             {real("random", 1, 0, 1e7), real("a", 0.75, -1, 1), real("b", 0.5, -1, 1), real("c", 0.25, -1, 1),
              real("startx", 0), real("starty", 0)},
             hopalong)
      .drops_depth();

  catalog
      .adopt("threeply", "An orbit of the threeply map, in place of the variations before it.",
             {real("a", -55), real("b", -1), real("c", -42)}, threeply)
      .always_acts();

  catalog
      .adopt("macmillan", "Every other point of an orbit of Edwin McMillan's map.",
             {real("a", 1.6), real("b", 0.4), real("startx", 0.1), real("starty", 0.1)}, mcmillan)
      .drops_depth();

  catalog
      .adopt("gumowski_mira", "An orbit of Gumowski and Mira's map, in place of the variations before it.",
             {real("random", 1, 0, 1e7), real("step", 0.001, 0, 1), real("a", 1e-6), real("b", 0.05)}, gumowski_mira)
      .always_acts();

  catalog.adopt("curliecue2", "A walk that curls into spirals of spirals.", {real("seed", 1000)}, curlicue);
}

}  // namespace flambeau::variations::orbits_family
