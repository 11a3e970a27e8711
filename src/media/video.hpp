#pragma once

// ffmpeg is given a video's frames while they are rendered. It writes in a folder beside the video, so that an older
// one stays whole until the new one is.

#include <atomic>
#include <future>

#include "media/codec.hpp"
#include "media/frame_names.hpp"
#include "media/frame_source.hpp"
#include "os/process.hpp"

namespace flambeau::media {

/// "loop.mp4.frames", for "loop.mp4".
std::filesystem::path frames_folder(const std::filesystem::path& video);
FrameNames frames_of(const std::filesystem::path& video);
/// The program that will encode it. Throws an Error if there is none, it lacks the codec, or the video cannot be
/// written. Changes nothing.
std::filesystem::path ffmpeg_for(const std::filesystem::path& video, const Codec& codec, double fps);

class VideoEncoder {
 public:
  /// It makes the folder, which goes with this object if it is then empty. `frames` must outlive it, and is fed twice
  /// if the codec has a palette. Throws an Error where `ffmpeg_for` does.
  VideoEncoder(const std::filesystem::path& video, const Codec& codec, double fps, FrameSource& frames);
  VideoEncoder(const VideoEncoder&) = delete;
  VideoEncoder& operator=(const VideoEncoder&) = delete;
  ~VideoEncoder();

  /// Whether `finish` is sure to throw. It may be called from any thread.
  bool has_failed() const { return failed_; }
  /// Call it once the source has every frame. It puts the video in place, or throws an Error.
  void finish();

 private:
  /// Starts an ffmpeg, and a thread that feeds it the frames. `task` is what follows that input on its command line.
  void start(const std::vector<std::string>& task);
  /// Throws an Error unless that ffmpeg makes `result`.
  void wait_for(const std::filesystem::path& result);
  void remove_unfinished() const;

  std::filesystem::path video_, unfinished_;
  std::filesystem::path palette_;  ///< Empty if the codec has none.
  std::filesystem::path program_;
  std::vector<std::string> encoding_;
  double fps_;
  FrameSource& frames_;
  std::optional<os::Process> ffmpeg_;
  std::atomic<bool> failed_ = false;
  std::future<bool> feeding_;
};

}  // namespace flambeau::media
