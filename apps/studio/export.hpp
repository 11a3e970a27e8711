#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <thread>

#include "flambeau/movie.hpp"
#include "studio/reel.hpp"

namespace flambeau::studio {

struct ExportJob {
  std::filesystem::path path;
  Flame flame{};                       ///< For a picture,
  std::shared_ptr<const Reel> reel{};  ///< and for a video.
  JobOptions options{};
  std::string codec{};
};

/// Renders one job at a time in the background, as `render` or `animate` would.
class Exporter {
 public:
  Exporter(std::string device, int threads) : device_(std::move(device)), threads_(threads) {}

  struct Status {
    std::string state = "idle";  ///< Or "running", "done", "cancelled" or "failed".
    double share = 0;
    std::filesystem::path path{};
    std::string error{};
  };

  /// Throws an Error if one is running, or if this one is sure to fail.
  void start(ExportJob job);
  void cancel();
  /// Returns when its unfinished files are gone.
  void cancel_and_wait();
  Status status() const;

 private:
  MovieOptions movie_options(const ExportJob& job) const;
  void run(ExportJob job, const std::stop_token& stop);

  std::string device_;
  int threads_;
  mutable std::mutex mutex_;
  Status status_;
  std::jthread worker_;
};

}  // namespace flambeau::studio
