#pragma once

#include "flambeau/sound.hpp"
#include "media/frame_source.hpp"

namespace flambeau::media {

/// The sound under some frames, to the sample.
struct Soundtrack {
  /// The options that tell ffmpeg what the bytes are.
  static std::vector<std::string> form();
  /// It stops early if `send` is false.
  void feed(const FrameSource::Send& send, double fps) const;

  Sound sound;
  int first = 0, last = 0;
  int rounds = 1;  ///< How often those frames play.
};

}  // namespace flambeau::media
