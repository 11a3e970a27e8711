#pragma once

// Echoes on the host, from which a guide is learnt for any device.

#include <memory>
#include <span>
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

  struct Hits {
    std::size_t all, kept;
  };
  /// The next batch.
  virtual Hits walk() = 0;
  /// For some of those that it kept.
  virtual std::vector<Report> echo(std::span<const std::size_t> hits, const film::Tuning& tuning) = 0;
};

}  // namespace flambeau::cpu
