#pragma once

// ffmpeg is given a video's frames while they are rendered. It writes in a folder beside the video, so that an older
// one stays whole until the new one is.

#include "media/codec.hpp"
#include "media/ffmpeg_run.hpp"
#include "media/frame_names.hpp"

namespace flambeau::media {

/// "loop.mp4.frames", for "loop.mp4".
std::filesystem::path frames_folder(const std::filesystem::path& video);
FrameNames frames_of(const std::filesystem::path& video);
/// The program that will encode it. Throws an Error if there is none, it lacks the codec, or the video cannot be
/// written. Changes nothing.
std::filesystem::path ffmpeg_for(const std::filesystem::path& video, const Codec& codec, double fps, bool has_sound);

class VideoEncoder {
 public:
  /// It makes the folder, which goes with this object if it is then empty. The frames must outlive it, and are fed
  /// twice if the codec has a palette. Throws an Error where `ffmpeg_for` does.
  VideoEncoder(const std::filesystem::path& video, const Codec& codec, Footage footage);
  VideoEncoder(const VideoEncoder&) = delete;
  VideoEncoder& operator=(const VideoEncoder&) = delete;
  ~VideoEncoder();

  /// Whether `finish` is sure to throw. It may be called from any thread.
  bool has_failed() const { return ffmpeg_->has_failed(); }
  /// Call it once the source has every frame. It puts the video in place, or throws an Error.
  void finish();

 private:
  /// Throws an Error unless the running ffmpeg makes `result`.
  void wait_for(const std::filesystem::path& result);
  void remove_unfinished() const;

  std::filesystem::path video_, unfinished_;
  std::filesystem::path palette_;  ///< Empty if the codec has none.
  std::filesystem::path program_;
  std::vector<std::string> encoding_;
  bool is_spherical_;
  Footage footage_;
  std::optional<FfmpegRun> ffmpeg_;
};

}  // namespace flambeau::media
