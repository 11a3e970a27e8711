#pragma once

// What becomes of the frames that are on disk already, and so which ones `animate` renders.

#include <vector>

#include "animate_plan.hpp"

namespace flambeau::cli {

/// The numbered pictures to render. Throws an Error if one must not be replaced, or if jobs would be mixed.
std::vector<int> schedule_pictures(const AnimateSettings& settings, const AnimatePlan& plan, const Crew& crew);

struct VideoSchedule {
  int first = 0, last = 0;  ///< With --skip-existing, the plan's frames and those that adjoin them.
  std::vector<int> frames;  ///< Those to render.
};

/// Likewise. If it does not throw, it clears the video's folder of the frames that are of no more use.
VideoSchedule schedule_video(const AnimateSettings& settings, const AnimatePlan& plan, const Crew& crew);

/// Notes that the frames in a video's folder are those of finished parts, not of an interrupted job.
void note_finished_part(const std::filesystem::path& video);

}  // namespace flambeau::cli
