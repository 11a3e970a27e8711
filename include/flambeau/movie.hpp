#pragma once

// Rendering an animation to a video, to numbered pictures or to a stream.

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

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
  std::string codec{};  ///< One of `codecs_for` the video, or empty for the first.
};

struct StreamOptions {
  std::FILE* output = stdout;
  /// Whether each frame waits for its time. Unless this says, they do if `output` is not a plain file.
  std::optional<bool> paced{};
  bool endless = false;  ///< The frames and their sound play over and over. `progress` is then that of each round.
};

/// Whether it ends in .mp4, .webm, .mov or .gif. These need ffmpeg in PATH.
bool is_video(const std::filesystem::path& path);
/// Those that such a video takes, the usual one first: of "h264", "hevc", "av1", "vp9", "prores" and "gif".
std::vector<std::string> codecs_for(const std::filesystem::path& path);

/// A video has the timeline's sound, unless it is a GIF.
/// Any other `path` names numbered pictures: the number takes the place of a `%d` or `%04d`, and without one "f.png"
/// gives "f-00000.png". A video's frames wait in the folder "NAME.frames". After a failure, finished frames stay.
JobStats render_movie(const Timeline& timeline, const std::filesystem::path& path, const MovieOptions& options = {});

/// Throws whatever `render_movie` would before it renders. Changes nothing.
void check_movie(const Timeline& timeline, const std::filesystem::path& path, const MovieOptions& options = {});

/// Writes raw frames and any sound in the NUT container, which ffmpeg's players read as it is. Needs ffmpeg in PATH. It
/// returns early if the reader leaves. A `team`, a `codec` and `skip_existing` are an Error.
JobStats stream_movie(const Timeline& timeline, const MovieOptions& options = {}, const StreamOptions& stream = {});

}  // namespace flambeau
