#pragma once

// What becomes of the frames that are on disk already, and so which ones are rendered.

#include <filesystem>
#include <vector>

#include "render/jobs/reel.hpp"

namespace flambeau::jobs {

struct Schedule {
  int first = 0, last = 0;    ///< A video that resumes takes in the frames that adjoin the reel's.
  std::vector<int> frames{};  ///< Those to render.
  /// What must leave a video's folder first, since the encoder takes any frame that it finds.
  std::vector<std::filesystem::path> stale{};
};

/// Throws an Error if a file cannot or must not be replaced, or if jobs would be mixed. Changes nothing.
Schedule schedule(const Reel& reel);

/// Notes that the frames in a video's folder are those of finished parts, not of an interrupted job.
void note_finished_part(const std::filesystem::path& video);

}  // namespace flambeau::jobs
