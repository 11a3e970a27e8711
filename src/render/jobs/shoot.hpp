#pragma once

#include <span>

#include "render/jobs/reel.hpp"
#include "render/progress.hpp"

namespace flambeau::jobs {

/// Renders these frames to their files, several at once if they are small. After a failure, those that were finished
/// stay. `progress` is called from several threads, one at a time.
JobStats shoot(const Reel& reel, std::span<const int> frames, const render::Progress& progress);

}  // namespace flambeau::jobs
