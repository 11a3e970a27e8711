#pragma once

#include <filesystem>
#include <future>

#include "flambeau/image.hpp"

namespace flambeau::cli {

/// Saves each picture in the background while the next is rendered.
class PictureWriter {
 public:
  explicit PictureWriter(int threads) : threads_(threads) {}

  /// Waits for the picture before, and throws if that could not be saved.
  void write(Image image, std::filesystem::path path);
  /// Waits for the last picture in the same way. Returns the seconds spent on all of them.
  double finish();

 private:
  int threads_;
  std::future<double> pending_;
  double seconds_ = 0;
};

}  // namespace flambeau::cli
