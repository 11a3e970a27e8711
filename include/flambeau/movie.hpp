#pragma once

// Rendering an animation to a video or to numbered pictures.

#include <filesystem>
#include <optional>
#include <string>

#include "flambeau/still.hpp"
#include "flambeau/timeline.hpp"

namespace flambeau {

struct MovieOptions {
  /// For every frame. All have the same seed, so grain moves with the flame and does not flicker. `progress` is for all
  /// together, and is called from several threads, one at a time. Every rank of a `team` makes the same call, and
  /// renders its share of the frames. `seconds`, `noise`, `checkpoint` and `motion` are an Error.
  JobOptions job{};
  std::string device = "auto";  ///< As for `Renderer`. Small frames are rendered several at once.
  int threads = 0;
  int begin = 0;             ///< The first frame to render,
  std::optional<int> end{};  ///< and the last.
  /// Keeps the whole frames of this very job. Another job's are Occupied, or with `force` are rendered again.
  bool skip_existing = false;
  /// If not, a video that fails or is cancelled leaves no frames, and none that it finds are touched. Its frames
  /// then go to ffmpeg without being files, unless it is a GIF or has a team.
  bool resumable = true;
};

/// Whether it ends in .mp4, .webm, .mov or .gif. These need ffmpeg in PATH.
bool is_video(const std::filesystem::path& path);

/// Any other `path` names numbered pictures: the number takes the place of a `%d` or `%04d`, and without one "f.png"
/// gives "f-00000.png". A video's frames wait in the folder "NAME.frames". After a failure, finished frames stay.
JobStats render_movie(const Timeline& timeline, const std::filesystem::path& path, const MovieOptions& options = {});

/// Throws whatever `render_movie` would before it renders. Changes nothing.
void check_movie(const Timeline& timeline, const std::filesystem::path& path, const MovieOptions& options = {});

}  // namespace flambeau
