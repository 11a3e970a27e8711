#pragma once

// Short echoes of a few hits, from which a pilot learns.

#include <vector>

#include "backend/cpu/echo/scout.hpp"
#include "program/steering.hpp"

namespace flambeau::render {

struct Survey {
  /// Only the guide's frame and chances matter. A glance has found the share `glimpsed` of the samples in the frame.
  Survey(const backend::Pass& plain, const program::Guide& guide, double glimpsed);

  /// For each of the guide's patches. A hit is shared among the places of its echoes.
  std::vector<float> hits_in_patches(const program::Guide& guide) const;

  /// The same hits, with one tuning.
  struct Way {
    film::Tuning tuning;
    std::vector<cpu::Report> reports{};
  };
  std::vector<Way> ways;
  double hits = 0, steps = 0;
};

}  // namespace flambeau::render
