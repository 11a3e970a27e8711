#include "develop/estimator.hpp"

#include <algorithm>
#include <cmath>

#include "expr/math.hpp"

namespace flambeau::develop {
namespace {

/// Up to here each number of hits has its own level; beyond, levels grow as hits^curve.
constexpr int exact_levels = 100;
constexpr std::size_t most_levels = 4096;

bool is_on(const Estimator& estimator) { return estimator.radius > 0; }

Spread spread_of(double radius, double widest) {
  const auto radius2 = static_cast<float>(radius * radius);
  // Running sums along a row make the disc's sum linear in the radius.
  std::vector<double> along, across;
  for (int d = 0; static_cast<float>(d * d) < radius2; ++d) {
    along.push_back(std::exp(-Spread::falloff * static_cast<double>(d * d) / radius2));
    across.push_back(d == 0 ? 1 : across.back() + 2 * along.back());
  }
  double total = 0;
  for (std::size_t dy = 0, dx = along.size() - 1; dy < along.size(); ++dy) {
    while (static_cast<float>(dx * dx + dy * dy) >= radius2) --dx;
    total += (dy == 0 ? 1 : 2) * along[dy] * across[dx];
  }
  // flam3 and Fractorium count the four cells at exactly the radius but give them nothing. At the usual least radius
  // of one cell that darkens dense areas by 4%, and artists have set their brightness to suit.
  if (radius == std::floor(radius) && radius < widest) total += 4 * std::exp(-double{Spread::falloff});
  return {radius2, static_cast<float>(1 / total)};
}

}  // namespace

std::vector<Spread> spreads(const Estimator& estimator, int supersample) {
  std::vector<Spread> levels;
  if (!is_on(estimator)) return levels;
  const double widest = estimator.radius * supersample + 1;
  const double narrowest = std::min(estimator.minimum * supersample + 1, widest);
  for (double radius = 0; radius != narrowest && levels.size() < most_levels;) {
    const auto level = static_cast<double>(levels.size());
    const double hits =
        level < exact_levels ? level : std::pow(level - exact_levels, 1 / estimator.curve) + exact_levels;
    radius = std::clamp(widest / std::pow(hits + 1, estimator.curve), narrowest, widest);
    levels.push_back(spread_of(radius, widest));
  }
  return levels;
}

expr::Int density_level(const Estimator& estimator, int supersample, expr::Real hits) {
  using namespace expr;
  const double side = supersample / 2 * 2 + 1;  // NOLINT(bugprone-integer-division): the odd side of the square.
  const Real per_pixel = hits * uniform(supersample * supersample / (side * side));
  // Whole numbers of hits are common, and must not tip into the next level by a rounding error.
  const Real exact = max(ceil(per_pixel - 1e-4) - 1, 0);
  const Real beyond = exact_levels + floor(pow(max(per_pixel - exact_levels, 1e-6), uniform(estimator.curve)));
  return to_int(min(select(exact < exact_levels, exact, beyond), most_levels));
}

}  // namespace flambeau::develop
