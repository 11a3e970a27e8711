#pragma once

#include <span>

#include "media/frame_queue.hpp"
#include "render/jobs/reel.hpp"
#include "render/progress.hpp"

namespace flambeau::jobs {

/// Renders these frames, several at once if they are small: into `queue` if there is one, and otherwise to their files.
/// After a failure, the files that were finished stay. `progress` is called from several threads, one at a time.
JobStats shoot(const Reel& reel, std::span<const int> frames, const render::Progress& progress,
               media::FrameQueue* queue = nullptr);

}  // namespace flambeau::jobs
