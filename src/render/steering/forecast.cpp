#include "render/steering/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace flambeau::render {
namespace {

/// What a hit's echo would be like at any length.
struct Prospect {
  Prospect(const cpu::Report& report, const program::Guide& guide, int side)
      : lane_work(report.echo.depth + 1),
        probing(static_cast<double>(report.probing)),
        most_lanes(std::max(guide.tuning.most_work / lane_work, 32.0)),
        yield((report.echo.landings + 0.01) * lane_work / report.echo.work) {
    const auto count = static_cast<double>(report.places.size());
    std::vector<std::pair<int, int>> pixels;
    for (const auto [column, row] : report.places) {
      appetite += guide.appetites[guide.patch_at(column, row)] / count;
      pixels.emplace_back((column - guide.frame.x) / side, (row - guide.frame.y) / side);
    }
    std::ranges::sort(pixels);
    for (std::size_t i = 1, alike = 0; i < pixels.size(); ++i) {
      alike = pixels[i] == pixels[i - 1] ? alike + 1 : 0;
      overlap += 2.0 * static_cast<double>(alike) / (count * (count - 1));
    }
  }

  /// Where `film::squared_progress` reaches 1.
  double lanes(double budget) const {
    const double reach = budget * appetite / lane_work;
    return std::clamp(reach / (2 + std::sqrt(4 + yield * reach)), 32.0, most_lanes);
  }

  double noise(double landings, double least_overlap) const {
    return appetite * std::lerp(1 / (landings + 1), 1.0, std::max(overlap, least_overlap));
  }

  double lane_work, probing, most_lanes;
  double yield;  ///< Landings for each lane.
  double appetite = 0;
  double overlap = 0;  ///< The chance that two of them share a pixel.
};

}  // namespace

Forecast best_forecast(std::span<const cpu::Report> reports, const program::Guide& guide, int side,
                       double other_noise) {
  // In plain steps: each of the orbits' own, a hit, a step of a probe and of the echo itself, and a landing.
  constexpr double walking = 1.9, recalling = 100, probing = 0.9, repeating = 0.4, landing = 4, most_cost = 9;
  // So few hits seldom show the rare ones that echo badly.
  const double least_overlap = std::min(0.001, 2 * guide.hit_share);
  std::vector<Prospect> prospects;
  for (const cpu::Report& report : reports) prospects.emplace_back(report, guide, side);
  const double rate = guide.hit_share / static_cast<double>(reports.size());

  Forecast best{0, 0, 1};
  for (int doublings = 8; doublings < 64; ++doublings) {
    const double budget = std::exp2(doublings);
    double plain_noise = other_noise, noise = other_noise, cost = walking;
    for (const Prospect& hit : prospects) {
      const double lanes = hit.lanes(budget), landings = lanes * hit.yield;
      plain_noise += rate * hit.appetite;
      noise += rate * hit.noise(landings, least_overlap);
      cost += rate * (recalling + hit.probing * probing + lanes * hit.lane_work * repeating + landings * landing);
    }
    if (best.gain > 0 && cost > most_cost) break;
    if (plain_noise / noise / cost > best.gain / best.cost) best = {budget, plain_noise / noise, cost};
  }
  return best;
}

}  // namespace flambeau::render
