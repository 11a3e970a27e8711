#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <optional>

#include "flambeau/error.hpp"
#include "flambeau/picture_job.hpp"

namespace flambeau::cli {

/// A picture could not be saved, so the next would fare no better.
class WriteError : public Error {
 public:
  using Error::Error;
};

/// Encodes each strip in the background while the next, or the next picture, is rendered.
class PictureWriter {
 public:
  /// A `RenderOptions::stream` that saves the picture with its `picture_text`. It throws a WriteError if the strip
  /// before could not be saved.
  std::function<void(Strip)> stream_to(const std::filesystem::path& path, PictureJob job);
  /// Waits for the last strip in the same way. Returns the seconds spent on all of them.
  double finish();

 private:
  std::optional<ImageWriter> file_;
  std::future<double> pending_;  ///< Uses `file_`, so it is destroyed first.
  double seconds_ = 0;
};

}  // namespace flambeau::cli
