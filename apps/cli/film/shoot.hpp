#pragma once

#include <functional>
#include <span>
#include <string>

#include "flambeau/picture_job.hpp"
#include "frame_names.hpp"
#include "timeline.hpp"

namespace flambeau::cli {

struct Crew {
  std::string device = "auto";
  int threads = 0;
  /// Every frame has the same seed, so grain moves with the flame and does not flicker. Calls of `progress` are for
  /// all frames together, and come from several threads, one at a time.
  RenderOptions options;
  SaveOptions save;
  bool embeds = true;
};

/// It refers to `timeline`.
PictureJob frame_job(const Timeline& timeline, int number, const Crew& crew);

struct Footage {
  RenderStats stats;
  double encode_seconds = 0;
  DeviceInfo device;
};

/// Renders these frames to their files, several at once if they are small. After a failure, those that were finished
/// stay.
Footage shoot(const Timeline& timeline, std::span<const int> frames, const FrameNames& names, const Crew& crew);

}  // namespace flambeau::cli
