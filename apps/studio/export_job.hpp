#pragma once

// What a job renders, and the files from which that can be known again without the page.

#include "flambeau/movie.hpp"
#include "studio/queue_folder.hpp"
#include "studio/reel.hpp"

namespace flambeau::studio::queue {

/// A video of a request's `reel`; or a picture of its `frame`, or of a `flame` at a `width` and a `height`. A `quality`
/// and a `supersample` take the place of the flames' own.
struct Job {
  Job(const Json& asked, bool is_video, const Images& images, const Sounds& sounds);

  /// For a video.
  MovieOptions movie_options(const std::string& device, int threads) const;

  Flame flame;  ///< The picture, or the first frame.
  std::unique_ptr<const Reel> reel;
  JobOptions options;
  std::string codec;
};

/// The request, with the images and the sound that it names.
Files pack(Json asked, const Images& images, const Sounds& sounds);
// Each throws an Error if the files in a job's `folder` are damaged.
Job unpack(const std::filesystem::path& folder, bool is_video);
/// As they were queued, for the page. `images` gets theirs.
Json unpack_flames(const std::filesystem::path& folder, Images& images);

}  // namespace flambeau::studio::queue
