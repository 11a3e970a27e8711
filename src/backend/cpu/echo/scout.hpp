#pragma once

// Echoes on the host, from which a guide is learnt for any device.

#include <memory>
#include <vector>

#include "backend/cpu/trial.hpp"

namespace flambeau::cpu {

struct Report {
  film::Echo echo;
  std::size_t probing;
  std::vector<Place> places;  ///< Of its landings and its hit.
};

class Scout {
 public:
  /// The pass is steered, and outlives it.
  static std::unique_ptr<Scout> of(const backend::Pass& pass);
  virtual ~Scout() = default;

  /// Walks the next batch, and gives how many hits it has.
  virtual std::size_t walk() = 0;
  /// For one of those.
  virtual Report echo(std::size_t hit, const film::Tuning& tuning) = 0;
};

}  // namespace flambeau::cpu
