#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <optional>

#include "flambeau/error.hpp"
#include "flambeau/render.hpp"

namespace flambeau::cli {

/// A picture could not be saved, so the next would fare no better.
class WriteError : public Error {
 public:
  using Error::Error;
};

/// Encodes each strip in the background while the next, or the next picture, is rendered.
class PictureWriter {
 public:
  explicit PictureWriter(SaveOptions options) : options_(std::move(options)) {}

  /// A `RenderOptions::stream` that saves the picture with its flame. It throws a WriteError if the strip before
  /// could not be saved.
  std::function<void(Strip)> stream_to(const std::filesystem::path& path, const Flame& flame);
  /// Waits for the last strip in the same way. Returns the seconds spent on all of them.
  double finish();

 private:
  SaveOptions options_;
  std::optional<ImageWriter> file_;
  std::future<double> pending_;  ///< Uses `file_`, so it is destroyed first.
  double seconds_ = 0;
};

}  // namespace flambeau::cli
