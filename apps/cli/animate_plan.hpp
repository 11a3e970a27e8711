#pragma once

// Which flames `animate` takes, and how they move.

#include <optional>

#include "flambeau/movie.hpp"
#include "flame_options.hpp"
#include "picture_options.hpp"
#include "sound_options.hpp"
#include "stats.hpp"

namespace flambeau::cli {

struct AnimateSettings {
  Input input;
  std::filesystem::path output;
  bool loop = false, sequence = false;
  std::optional<int> index, loops;
  SequenceOptions transitions;
  Length length;
  MovieOptions movie;
  StreamOptions stream;
  bool mpi = false;
  FlameOptions flame;
  PictureOptions picture;
  SoundOptions sound;
  StatsFile stats;
  Force force;

  /// Why these options cannot go together, if they cannot.
  std::string conflict() const;
};

/// `warns` is false on the ranks that would only repeat the first.
Timeline plan_animation(const AnimateSettings& settings, bool warns);

}  // namespace flambeau::cli
