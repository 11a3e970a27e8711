#include "render/steering/pilot.hpp"

#include <algorithm>

#include "render/steering/appetite.hpp"
#include "render/steering/forecast.hpp"
#include "render/steering/survey.hpp"

namespace flambeau::render {

Lesson learn(const backend::Pass& plain, Region frame, int side) {
  using program::Guide;
  constexpr int glance = 1 << 17;
  // With more, finding their depths would take longer than the orbits.
  constexpr double most_hit_share = 0.006;
  Lesson lesson{{frame, {}, std::vector<float>(Guide::patches, 1)}};
  Guide& guide = lesson.guide;
  std::vector<float> samples(Guide::patches);
  const std::vector<cpu::Place> seen = cpu::places_in(frame, plain, glance);
  for (const auto [column, row] : seen) ++samples[guide.patch_at(column, row)];
  guide.chances = chances_for(samples, most_hit_share * glance);
  const bool is_crowded = lesson.is_crowded = std::ranges::min(guide.chances) < 1;

  const Survey survey(plain, guide, static_cast<double>(seen.size()) / glance);
  guide.hit_share = std::max(survey.hits, 1.0) / survey.steps;
  lesson.in_frame = is_crowded ? static_cast<double>(seen.size()) / glance : survey.hits / survey.steps;
  guide.appetites = appetites_for(is_crowded ? samples : survey.hits_in_patches(guide));
  double other_noise = 0;
  for (int patch = 0; patch < Guide::patches; ++patch)
    other_noise += samples[patch] * (1 - guide.chances[patch]) * guide.appetites[patch] / glance;

  // A GPU waits for the longest echo. With no hit to go by, each gets all the work that it may.
  const auto at_most = [&](double steps) { return static_cast<float>(std::min(steps / guide.hit_share, 4e6)); };
  film::Tuning& tuning = guide.tuning;
  tuning = {.first_probe = 0,
            .disclosure = 1,
            .most_probing = at_most(30),
            .most_work = at_most(600),
            .budget = 1e15,
            .most_hits = 0,
            .keeps_quadrant = 0};
  double best = 0;
  for (const Survey::Way& way : survey.ways) {
    if (way.reports.empty()) break;
    const Forecast forecast = best_forecast(way.reports, guide, side, other_noise);
    // Echoes that keep their quadrant are shallow, and have faults too rare for a survey to see.
    const double merit = forecast.gain / forecast.cost / (way.tuning.keeps_quadrant != 0 ? 1.1 : 1);
    if (merit <= best) continue;
    best = merit;
    lesson.gain = forecast.gain;
    lesson.cost = forecast.cost;
    tuning.first_probe = way.tuning.first_probe;
    tuning.keeps_quadrant = way.tuning.keeps_quadrant;
    tuning.disclosure = way.tuning.disclosure;
    tuning.budget = static_cast<float>(forecast.budget);
  }
  return lesson;
}

}  // namespace flambeau::render
