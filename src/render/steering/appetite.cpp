#include "render/steering/appetite.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace flambeau::render {

std::vector<float> appetites_for(std::span<const float> samples) {
  const double total = std::accumulate(samples.begin(), samples.end(), 0.0);
  const auto lit = static_cast<double>(std::ssize(samples) - std::ranges::count(samples, 0));
  std::vector<float> appetites(samples.size(), 1);
  if (total == 0) return appetites;
  constexpr double unseen = 0.015, black = 0.0003;
  const double mean = total / lit + unseen;
  std::ranges::transform(samples, appetites.begin(),
                         [&](double own) { return static_cast<float>(std::pow((own + unseen) / mean + black, -1.5)); });
  return appetites;
}

std::vector<float> chances_for(std::span<const float> samples, double most) {
  const std::vector<float> appetites = appetites_for(samples);
  std::vector<float> chances(samples.size(), 1);
  for (float enough = std::ranges::min(appetites);
       std::inner_product(samples.begin(), samples.end(), chances.begin(), 0.0) > most; enough *= 1.25F)
    std::ranges::transform(appetites, chances.begin(), [&](float own) { return std::min(own / enough, 1.0F); });
  return chances;
}

}  // namespace flambeau::render
