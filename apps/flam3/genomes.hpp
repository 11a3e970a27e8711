#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/input.hpp"
#include "flambeau/animation.hpp"

namespace flambeau::cli::flam3 {

/// The flames of one file, read as flam3 would: an unknown variation only warns. There is at least one.
struct Genomes {
  /// With no path it reads standard input. `adjust` is as in ReadOptions. Throws an Error if any flame is broken.
  explicit Genomes(const std::optional<std::string>& path, std::function<void(Flame&)> adjust = {});

  /// The flames at their times, which must rise.
  Animation as_keyframes(double stagger) const;

  Input source;
  std::vector<Flame> flames;
};

/// The frame in which a flame's time falls. Throws an Error if there is none.
int frame_of(const Flame& flame);

}  // namespace flambeau::cli::flam3
