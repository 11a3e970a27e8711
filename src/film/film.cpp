#include "film/film.hpp"

#include <algorithm>
#include <cmath>

#include "flame/filter.hpp"

namespace flambeau::film {

int maximum_plane(const Planes& planes) {
  const auto found = std::ranges::find(planes, Fold::maximum) - planes.begin();
  return found == std::ssize(planes) ? -1 : static_cast<int>(found);
}

void combine(const Planes& planes, std::span<Cell> cells, std::span<const Cell> more) {
  const int maximum = maximum_plane(planes);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (int c = 0; c < 4; ++c) {
      Uint64& kept = cells[i].channels[c];
      kept = c == maximum ? std::max(kept, more[i].channels[c]) : kept + more[i].channels[c];
    }
  }
}

int Film::margin() const {
  int sum = 0;
  for (const Step& step : steps) sum += step.margin;
  return sum;
}

Film film_of(const Flame& flame) {
  using enum Step::Kind;
  const int supersample = flame.supersample;
  const bool estimates = flame.estimator.radius > 0;
  Film film;
  film.steps.push_back({scale, estimates ? supersample / 2 : 0});
  if (estimates) film.steps.push_back({spread, static_cast<int>(std::ceil(flame.estimator.radius * supersample))});
  if (flame.tone.early_clip) film.steps.push_back({map});
  film.steps.push_back({filter, std::max((cells_under(flame.filter, supersample) - supersample) / 2, 0)});
  film.steps.push_back({finish});
  return film;
}

}  // namespace flambeau::film
