#include "render/steering/pilot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "backend/cpu/echo/scout.hpp"
#include "render/steering/appetite.hpp"
#include "render/steering/forecast.hpp"

namespace flambeau::render {
namespace {

using program::Guide;

/// Some flames need their draws kept, and in others that leaves an echo nowhere to go.
constexpr std::array disclosures{0.25F, 0.9F, 5.0F};
/// With more, finding their depths would take longer than the orbits.
constexpr double most_hit_share = 0.006;

/// The echoes of some hits, with each of the disclosures.
struct Survey {
  std::array<std::vector<cpu::Report>, disclosures.size()> reports;
  double hits = 0, steps = 0;
};

/// A little before most echoes settle.
float first_probe_for(std::span<const cpu::Report> reports) {
  std::vector<float> rarities;
  for (const cpu::Report& report : reports) rarities.push_back(report.echo.rarity);
  const auto early = rarities.begin() + std::ssize(rarities) / 3;
  std::ranges::nth_element(rarities, early);
  return *early - 0.6F;
}

Survey survey(const backend::Pass& plain, const Guide& guide) {
  constexpr double most_steps = 3e7, most_work = 1.5e7, patience = 4e9;
  constexpr std::size_t most_reports = 1500;
  backend::Run run{.precision = plain.run.precision, .length = std::min<std::int64_t>(plain.run.length, 2048)};
  run.fuse = std::min(plain.run.fuse, 100);
  const backend::Pass pass{program::steered(plain.program, guide, run.length + run.fuse), run};
  const auto scout = cpu::Scout::of(pass);
  const auto draws = [&](const expr::Routine& routine) { return expr::reads(routine, pass.program.echoing.fresh()); };
  const bool disclosure_matters = draws(pass.program.finish) || std::ranges::any_of(pass.program.xforms, draws);

  Survey found;
  double work = 0;
  const auto is_enough = [&] { return work > most_work || found.reports[0].size() == most_reports; };
  // It takes longer over a frame that is seldom hit, which also gains more.
  while (!is_enough() && found.steps < most_steps && found.hits * found.steps < patience) {
    const std::size_t hits = scout->walk();
    found.hits += static_cast<double>(hits);
    found.steps += std::ldexp(static_cast<double>(run.length), pass.program.echoing.batch_bits);
    for (std::size_t i = 0; i < hits && !is_enough(); ++i) {
      for (std::size_t way = 0; way < (disclosure_matters ? disclosures.size() : 1); ++way) {
        const film::Tuning tuning{.first_probe = 0, .disclosure = disclosures[way], .most_probing = 2e4, .budget = 4e4};
        // Hits come in the order of their steps, so they are taken in strides of a prime.
        const cpu::Report& report = found.reports[way].emplace_back(scout->echo(i * 4'999'999 % hits, tuning));
        work += static_cast<double>(report.probing + report.echo.work);
      }
    }
  }
  return found;
}

/// Each hit is shared among the places of its echoes.
std::vector<float> samples_in_patches(const Survey& found, const Guide& guide) {
  std::vector<float> samples(Guide::patches);
  for (std::size_t hit = 0; hit < found.reports[0].size(); ++hit) {
    std::size_t places = 0;
    for (const auto& reports : found.reports) places += reports.empty() ? 0 : reports[hit].places.size();
    for (const auto& reports : found.reports) {
      if (reports.empty()) continue;
      for (const auto [column, row] : reports[hit].places)
        samples[guide.patch_at(column, row)] += 1 / static_cast<float>(places);
    }
  }
  return samples;
}

}  // namespace

Lesson learn(const backend::Pass& plain, Region frame, int side) {
  constexpr int glance = 1 << 17;
  Lesson lesson{{frame, {}, std::vector<float>(Guide::patches, 1)}};
  Guide& guide = lesson.guide;
  std::vector<float> samples(Guide::patches);
  const std::vector<cpu::Place> seen = cpu::places_in(frame, plain, glance);
  for (const auto [column, row] : seen) ++samples[guide.patch_at(column, row)];
  guide.chances = chances_for(samples, most_hit_share * glance);
  const bool is_crowded = std::ranges::min(guide.chances) < 1;

  const Survey found = survey(plain, guide);
  guide.hit_share = std::max(found.hits, 1.0) / found.steps;
  lesson.in_frame = is_crowded ? static_cast<double>(seen.size()) / glance : found.hits / found.steps;
  guide.appetites = appetites_for(is_crowded ? samples : samples_in_patches(found, guide));
  double unechoed_noise = 0;
  for (int patch = 0; patch < Guide::patches; ++patch)
    unechoed_noise += samples[patch] * (1 - guide.chances[patch]) * guide.appetites[patch] / glance;

  // With no hit to go by, each gets all the work that it may.
  guide.tuning = {
      .first_probe = 0, .disclosure = 1, .most_probing = static_cast<float>(16 / guide.hit_share), .budget = 1e15};
  double best = 0;
  for (std::size_t way = 0; way < disclosures.size() && !found.reports[way].empty(); ++way) {
    const Forecast forecast = best_forecast(found.reports[way], guide, side, unechoed_noise);
    if (forecast.gain / forecast.cost <= best) continue;
    best = forecast.gain / forecast.cost;
    lesson.gain = forecast.gain;
    lesson.cost = forecast.cost;
    guide.tuning.first_probe = first_probe_for(found.reports[way]);
    guide.tuning.disclosure = disclosures[way];
    guide.tuning.budget = static_cast<float>(forecast.budget);
  }
  return lesson;
}

}  // namespace flambeau::render
