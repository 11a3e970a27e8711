#include "render/steering/forecast.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "backend/cpu/echo/length.hpp"

namespace flambeau::render {
namespace {

/// What a hit's echo would be like at any length.
struct Prospect {
  Prospect(const cpu::Report& report, const program::Guide& guide, int side)
      : echo(report.echo),
        lane_work(report.echo.depth + 1),
        probing(static_cast<double>(report.probing)),
        yield((report.echo.landings + 0.01) * lane_work / report.echo.work) {
    // Landings come in no order, and a few show enough.
    const auto places = std::span(report.places).last(std::min(report.places.size(), most_places));
    const auto count = static_cast<double>(places.size());
    std::array<std::int64_t, most_places> pixels{};
    for (auto* pixel = pixels.data(); const auto [column, row] : places) {
      appetite += guide.appetites[guide.patch_at(column, row)] / count;
      *pixel = std::int64_t{(row - guide.frame.y) / side} << 32 | (column - guide.frame.x) / side;
      overlap += static_cast<double>(std::count(pixels.data(), pixel, *pixel));
      ++pixel;
    }
    overlap /= std::max(count * (count - 1) / 2, 1.0);
    echo.appetite = static_cast<float>(appetite);
    // Other hits with the same moves play them on the same pasts.
    overlap = std::min(overlap + film::note_steps * std::exp2(-echo.rarity), 1.0);
  }

  double lanes(const film::Tuning& tuning) const {
    return std::max<double>(cpu::lanes_for(echo, tuning, static_cast<float>(yield)), cpu::round_lanes);
  }

  double noise(double landings, double least_overlap) const {
    return appetite * std::lerp(1 / (landings + 1), 1.0, std::max(overlap, least_overlap));
  }

  static constexpr std::size_t most_places = 32;

  film::Echo echo;
  double lane_work, probing;
  double yield;  ///< Landings for each lane.
  double appetite = 0;
  double overlap = 0;  ///< The chance that two of them share a pixel.
};

}  // namespace

Forecast best_forecast(std::span<const cpu::Report> reports, const program::Guide& guide, int side,
                       double other_noise) {
  // In plain steps: each of the orbits' own, a hit, a step of a probe and of the echo itself, and a landing.
  constexpr double walking = 1.4, recalling = 80, probing = 0.6, repeating = 0.4, landing = 3, most_cost = 9;
  // So few hits seldom show the rare ones that echo badly.
  const double least_overlap = std::min(0.001, 2 * guide.hit_share);
  std::vector<Prospect> prospects;
  for (const cpu::Report& report : reports) prospects.emplace_back(report, guide, side);
  const double rate = guide.hit_share / static_cast<double>(reports.size());

  Forecast best{0, 0, 1};
  film::Tuning tuning = guide.tuning;
  for (int doublings = 8; doublings < 64; ++doublings) {
    const double budget = std::exp2(doublings);
    tuning.budget = static_cast<float>(budget);
    double plain_noise = other_noise, noise = other_noise, cost = walking;
    for (const Prospect& hit : prospects) {
      const double lanes = hit.lanes(tuning), landings = lanes * hit.yield;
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
