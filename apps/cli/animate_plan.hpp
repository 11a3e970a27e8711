#pragma once

// Which frames `animate` draws. All of it is checked before the first one starts.

#include <optional>

#include "film/shoot.hpp"
#include "flame_options.hpp"
#include "picture_options.hpp"
#include "stats.hpp"

namespace flambeau::cli {

inline constexpr int most_frames = 10'000'000;

struct AnimateSettings {
  Input input;
  std::filesystem::path output;
  bool loop = false, sequence = false;
  std::optional<int> index, loops;
  SequenceOptions transitions;
  std::optional<int> frames;
  std::optional<double> seconds;
  double fps = 30;
  std::optional<int> begin, end;
  bool skip_existing = false, mpi = false;
  FlameOptions flame;
  PictureOptions picture;
  StatsFile stats;
  Force force;
  Crew crew;

  /// Why these options cannot go together, if they cannot.
  std::string conflict() const;
};

struct AnimatePlan {
  Timeline timeline;
  int first = 0, last = 0;
};

/// `warns` is false on the ranks that would only repeat the first.
AnimatePlan plan_animation(const AnimateSettings& settings, bool warns);

}  // namespace flambeau::cli
