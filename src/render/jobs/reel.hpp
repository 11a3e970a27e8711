#pragma once

#include <filesystem>
#include <optional>

#include "flambeau/movie.hpp"
#include "media/codec.hpp"
#include "media/ffmpeg_run.hpp"
#include "media/frame_names.hpp"

namespace flambeau::jobs {

/// The frames of a movie: which they are, what they look like and where they go. It refers to its timeline and its
/// options.
struct Reel {
  /// Throws an Error if the options do not fit the timeline or the kind of file.
  Reel(const Timeline& cut, const std::filesystem::path& output, const MovieOptions& asked);
  /// For a stream, which has no `path`.
  Reel(const Timeline& cut, const MovieOptions& asked);

  /// Throws an Error if the frame's size is not the opening's.
  PictureJob job(int number) const;
  /// `frames`, and the sound that goes with those `from` one number `to` another.
  media::Footage footage(media::FrameSource& frames, int from, int to, int rounds = 1) const;

  const Timeline& timeline;
  std::filesystem::path path;
  const MovieOptions& options;
  Flame opening;
  int first, last;
  media::FrameNames names;
  std::optional<media::Codec> codec;  ///< For a video.
  PixelFormat format;

 private:
  Reel(const Timeline& cut, const std::filesystem::path& output, const MovieOptions& asked, bool is_stream);
};

}  // namespace flambeau::jobs
