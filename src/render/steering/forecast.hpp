#pragma once

// What echoes would gain and cost in a long render, from a few short ones.

#include <span>

#include "backend/cpu/echo/scout.hpp"
#include "program/steering.hpp"

namespace flambeau::render {

struct Forecast {
  double budget;      ///< As in `film::Tuning`.
  double gain, cost;  ///< As in `Lesson`.
};

/// With the budget that pays best. A pixel is `side` cells across. Noise is the sum of the appetites that a step's
/// samples meet, and the `other_noise` is that of those that are no hits.
Forecast best_forecast(std::span<const cpu::Report> reports, const program::Guide& guide, int side, double other_noise);

}  // namespace flambeau::render
