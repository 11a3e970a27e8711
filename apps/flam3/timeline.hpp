#pragma once

#include <optional>

#include "flambeau/animation.hpp"
#include "genomes.hpp"

namespace flambeau::cli::flam3 {

/// Keyframes whose first and last stretches run on for a frame, so that the shutter sees them move there too.
class Timeline {
 public:
  /// Throws an Error unless the flames' times rise.
  explicit Timeline(const Genomes& keys);

  Flame at(double time);

 private:
  Animation keys_;
  double first_stretch_ = 0, last_stretch_ = 0;
  std::optional<Animation> before_, after_;  ///< Made when they are first needed.
};

}  // namespace flambeau::cli::flam3
