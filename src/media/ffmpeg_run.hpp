#pragma once

#include <atomic>
#include <future>
#include <optional>

#include "media/soundtrack.hpp"
#include "os/process.hpp"

namespace flambeau::media {

/// What a video is made of.
struct Footage {
  FrameSource& frames;
  double fps;
  std::optional<Soundtrack> sound{};
};

/// An ffmpeg, and the threads that feed it. Its first input is the frames, and its second any sound.
class FfmpegRun {
 public:
  /// `task` is what follows those on its command line, and `output` is its standard output. `footage` must outlive it.
  FfmpegRun(const std::filesystem::path& program, const Footage& footage, const std::vector<std::string>& task,
            std::FILE* output = nullptr);
  FfmpegRun(const FfmpegRun&) = delete;
  FfmpegRun& operator=(const FfmpegRun&) = delete;
  /// It closes the frames.
  ~FfmpegRun();

  /// Whether `wait` is sure to name a fault. It may be called from any thread.
  bool has_failed() const { return failed_; }
  /// Waits until the frames are fed and ffmpeg has ended. Says how it failed, or nothing.
  std::string wait();

 private:
  bool feed_frames();
  void feed_sound(const Soundtrack& sound) const;

  const Footage& footage_;
  os::Process ffmpeg_;
  std::atomic<bool> failed_ = false;
  /// These wait for their threads, so they are destroyed first.
  std::future<bool> feeding_;
  std::future<void> sounding_;
};

}  // namespace flambeau::media
