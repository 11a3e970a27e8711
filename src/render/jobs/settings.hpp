#pragma once

// What stills and movies both make of their JobOptions.

#include <filesystem>

#include "flambeau/still.hpp"

namespace flambeau::jobs {

inline Region pixels_of(const Flame& flame, const JobOptions& options) {
  return options.render.crop.value_or(Region{0, 0, flame.width, flame.height});
}

inline PictureJob picture_job(Flame flame, const JobOptions& options, PixelFormat format) {
  PictureJob job{std::move(flame), options.render, options.save, options.embeds};
  job.options.format = format;
  job.save.half = options.depth != 32;
  return job;
}

inline void guard(const std::filesystem::path& path, const JobOptions& options) {
  if (options.guard) options.guard(path);
}

/// Asks the guard, and then the rule of `check_replaceable` about this `result`.
void check_target(const std::filesystem::path& path, const JobOptions& options, const auto& result) {
  guard(path, options);
  check_unless(options.force, options.names.force, path, result);
}

}  // namespace flambeau::jobs
