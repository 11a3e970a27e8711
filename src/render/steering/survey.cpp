#include "render/steering/survey.hpp"

#include <algorithm>
#include <cmath>

namespace flambeau::render {
namespace {

/// So many hits are probed from the least depth on, to find where the others should begin.
constexpr std::size_t first_hits = 128;
constexpr double most_hits = 1500;

/// With short orbits, and batches that have no more hits than it needs.
backend::Pass shortened(const backend::Pass& plain, const program::Guide& guide, double glimpsed) {
  constexpr int fewest_batch_bits = 7;
  const backend::Run run{.precision = plain.run.precision,
                         .length = std::min<std::int64_t>(plain.run.length, 4096),
                         .fuse = std::min(plain.run.fuse, 100)};
  backend::Pass pass{program::steered(plain.program, guide, run.length, run.fuse), run};
  int& bits = pass.program.echoing.batch_bits;
  while (bits > fewest_batch_bits && std::ldexp(glimpsed * static_cast<double>(run.length), bits - 1) > most_hits)
    --bits;
  return pass;
}

/// Some flames need their draws or quadrants kept, and in others that leaves an echo nowhere to go.
std::vector<Survey::Way> ways_for(const program::Program& program) {
  const auto draws = [&](const expr::Routine& routine) { return expr::reads(routine, program.echoing.fresh()); };
  std::vector<Survey::Way> ways;
  for (const float disclosure : {0.9F, 0.25F, 5.0F}) {
    for (const int keeps_quadrant : {0, 1}) {
      ways.push_back({{.first_probe = 0,
                       .disclosure = disclosure,
                       .most_probing = 2e4,
                       .most_work = 1e5,
                       .budget = 1.5e4,
                       .most_hits = 0,
                       .keeps_quadrant = keeps_quadrant}});
    }
    if (!draws(program.finish) && std::ranges::none_of(program.xforms, draws)) break;
  }
  return ways;
}

double instructions_in_a_step(const program::Program& program) {
  auto count = static_cast<double>(program.finish.code.size());
  for (std::size_t i = 0; i < program.xforms.size(); ++i)
    count += program.visits[i] * static_cast<double>(program.xforms[i].code.size());
  return count;
}

/// With commoner moves, many hits have the same ones, and their echoes draw the same pasts.
float least_rarity_for(double in_frame) { return static_cast<float>(std::min(2 - std::log2(in_frame), 14.0)); }

/// A little before most echoes settle.
float first_probe_for(std::span<const cpu::Report> reports) {
  std::vector<float> rarities(reports.size());
  std::ranges::transform(reports, rarities.begin(), [](const cpu::Report& report) { return report.echo.rarity; });
  const auto early = rarities.begin() + std::ssize(rarities) / 3;
  std::ranges::nth_element(rarities, early);
  return *early - 0.6F;
}

}  // namespace

Survey::Survey(const backend::Pass& plain, const program::Guide& guide, double glimpsed) {
  const backend::Pass pass = shortened(plain, guide, glimpsed);
  const backend::Run& run = pass.run;
  const auto scout = cpu::Scout::of(pass);
  ways = ways_for(pass.program);

  const double instructions = instructions_in_a_step(pass.program), most_work = std::min(1e7, 1.5e9 / instructions);
  double work = 0;
  const auto has_enough = [&] {
    constexpr double fewest_hits = 32, hopeless_cost = 30;
    const auto count = static_cast<double>(ways.front().reports.size());
    const double cost = work / (count * static_cast<double>(ways.size())) * hits / steps;
    return work > most_work || count >= most_hits || (count >= fewest_hits && cost > hopeless_cost);
  };
  // It takes longer over a frame that is seldom hit, which also gains more.
  constexpr double most_steps = 3e7, most_instructions = 6e9, patience = 4e9;
  const double limit = std::min(most_steps, most_instructions / instructions);
  for (double walked = 0; !has_enough() && walked < limit && hits * walked < patience;) {
    const auto [all, found] = scout->walk();
    const double orbits = std::ldexp(1, pass.program.echoing.batch_bits);
    hits += static_cast<double>(all);
    steps += orbits * static_cast<double>(run.length);
    walked += orbits * static_cast<double>(run.length + run.fuse);
    const float least_rarity = least_rarity_for(std::max(glimpsed, hits / steps));
    for (std::size_t next = 0; next < found && !has_enough();) {
      constexpr std::size_t at_once = 16;
      static_assert(first_hits % at_once == 0);
      std::vector<std::size_t> some(std::min(at_once - ways.front().reports.size() % at_once, found - next));
      // Hits come in the order of their steps, so they are taken in strides of a prime.
      for (std::size_t& hit : some) hit = next++ * 4'999'999 % found;
      for (auto& [tuning, reports] : ways) {
        tuning.first_probe = std::max(tuning.first_probe, least_rarity);
        for (cpu::Report& report : scout->echo(some, tuning)) {
          work += static_cast<double>(report.probing + report.echo.work);
          reports.push_back(std::move(report));
        }
        if (reports.size() == first_hits) tuning.first_probe = std::max(first_probe_for(reports), least_rarity);
      }
    }
  }
}

std::vector<float> Survey::hits_in_patches(const program::Guide& guide) const {
  std::vector<float> shares(program::Guide::patches);
  for (std::size_t hit = 0; hit < ways.front().reports.size(); ++hit) {
    std::size_t places = 0;
    for (const Way& way : ways) places += way.reports[hit].places.size();
    for (const Way& way : ways) {
      for (const auto [column, row] : way.reports[hit].places)
        shares[guide.patch_at(column, row)] += 1 / static_cast<float>(places);
    }
  }
  return shares;
}

}  // namespace flambeau::render
