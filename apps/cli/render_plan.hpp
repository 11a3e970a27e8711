#pragma once

// Which flames a render draws and where they go. All of it is checked before the first one starts.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "flambeau/render.hpp"
#include "flame_options.hpp"
#include "input.hpp"
#include "picture_options.hpp"
#include "stats.hpp"
#include "timeline_options.hpp"

namespace flambeau::cli {

struct RenderSettings {
  Input input;
  std::filesystem::path output;
  StatsFile stats;
  Force force;
  std::optional<int> index;
  FlameOptions flame;
  std::string device = "auto";
  int threads = 0;
  RenderOptions options;
  PictureOptions picture;
  std::optional<double> at;
  TimelineOptions timeline;
  bool mpi = false, has_interval = false;

  bool stops_by_itself() const { return options.seconds > 0 || options.noise > 0; }
  /// Why these options cannot go together, if they cannot.
  std::string conflict() const;
};

struct RenderJob {
  PictureJob picture;
  std::string position;  ///< "file:line".
  std::filesystem::path output;
};

struct RenderPlan {
  std::vector<RenderJob> jobs;
  std::size_t flames_asked = 0;  ///< The jobs and the broken flames.
};

/// Reads the input and reports each broken flame. Throws an Error if the input or an output cannot be used.
RenderPlan plan_render(const RenderSettings& settings);

}  // namespace flambeau::cli
