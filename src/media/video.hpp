#pragma once

// A video is made of numbered pictures in a folder beside it, which ffmpeg is given as they appear. So whatever fails,
// the finished frames stay, and any process can supply them.

#include <atomic>
#include <future>

#include "media/codec.hpp"
#include "media/frame_names.hpp"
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
  /// Of frames `first` to `last`. It makes the folder, and takes any frame that is in it. Unless `frames_stay`, they
  /// go when this object does. Throws an Error where `ffmpeg_for` does.
  VideoEncoder(const std::filesystem::path& video, const Codec& codec, double fps, int first, int last,
               bool frames_stay);
  VideoEncoder(const VideoEncoder&) = delete;
  VideoEncoder& operator=(const VideoEncoder&) = delete;
  ~VideoEncoder();

  /// Whether `finish` is sure to throw. It may be called from any thread.
  bool has_failed() const { return failed_; }
  /// Call it once every frame is written. It puts the video in place, or throws an Error.
  void finish();
  void remove_frames() const;

 private:
  /// Starts an ffmpeg, and a thread that feeds it the frames. `task` is what follows that input on its command line.
  void start(const std::vector<std::string>& task);
  /// Throws an Error unless that ffmpeg makes `result`.
  void wait_for(const std::filesystem::path& result);
  void remove_unfinished() const;
  /// Says what went wrong, if anything.
  std::string feed() const;

  std::filesystem::path video_, unfinished_;
  std::filesystem::path palette_;  ///< Empty if the codec has none.
  std::filesystem::path program_;
  std::vector<std::string> encoding_;
  FrameNames names_;
  double fps_;
  int first_, last_;
  bool frames_stay_;
  std::optional<os::Process> ffmpeg_;
  std::atomic<bool> all_written_ = false, failed_ = false;
  std::future<std::string> feeding_;
};

}  // namespace flambeau::media
