#pragma once

#include <exception>
#include <span>

#include "media/frame_queue.hpp"
#include "render/jobs/reel.hpp"
#include "render/progress.hpp"

namespace flambeau::jobs {

/// Thrown by `progress`, it ends a shoot early without a failure.
struct Cut : std::exception {};

/// Renders these frames, several at once if they are small: into `queue` if there is one, and otherwise to their files.
/// After a failure, the files that were finished stay. `progress` is called from several threads, one at a time.
/// A queue takes frames that follow each other, and numbers further `rounds` of them on from there.
JobStats shoot(const Reel& reel, std::span<const int> frames, const render::Progress& progress,
               media::FrameQueue* queue = nullptr, int rounds = 1);

}  // namespace flambeau::jobs
