#include "flambeau/movie.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <sstream>

#include "media/frame_queue.hpp"
#include "media/stored_frames.hpp"
#include "media/video.hpp"
#include "render/jobs/schedule.hpp"
#include "render/jobs/settings.hpp"
#include "render/jobs/shoot.hpp"

namespace flambeau {
namespace {

/// This rank's share of the leader's frames.
std::vector<int> deal(std::vector<int> frames, Team* team) {
  if (team == nullptr) return frames;
  std::string list = fmt::format("{}", fmt::join(frames, " "));
  team->broadcast(list);
  frames.clear();
  std::istringstream numbers(list);
  for (int turn = 0, number = 0; numbers >> number; ++turn) {
    if (turn % team->size() == team->rank()) frames.push_back(number);
  }
  return frames;
}

void wait_for_all(Team* team) {
  if (team == nullptr) return;
  std::array<std::uint64_t, 1> nothing{};
  team->sum(nothing);
  std::string none;
  team->broadcast(none);
}

/// The caller's progress, which also ends the job as soon as the video, if there is one, has failed.
render::Progress watching(media::VideoEncoder* video, const MovieOptions& options) {
  return [video, &options](double share) {
    if (options.job.render.progress) options.job.render.progress(share);
    if (video != nullptr && video->has_failed()) video->finish();
  };
}

/// Whether the frames must be files: to be kept, to come from other processes, or to be read twice.
bool needs_files(const jobs::Reel& reel) {
  return !reel.codec || reel.options.resumable || reel.options.job.render.team != nullptr || reel.codec->has_palette;
}

JobStats render_through_memory(const jobs::Reel& reel, const jobs::Schedule& plan) {
  const Region pixels = jobs::pixels_of(reel.opening, reel.options.job);
  media::FrameQueue queue(pixels.width, pixels.height, reel.format, plan.first, plan.last);
  media::VideoEncoder video(reel.path, *reel.codec, reel.footage(queue, plan.first, plan.last));
  JobStats stats = jobs::shoot(reel, plan.frames, watching(&video, reel.options), &queue);
  video.finish();
  return stats;
}

}  // namespace

void check_movie(const Timeline& timeline, const std::filesystem::path& path, const MovieOptions& options) {
  jobs::schedule(jobs::Reel(timeline, path, options));
}

JobStats render_movie(const Timeline& timeline, const std::filesystem::path& path, const MovieOptions& options) {
  const jobs::Reel reel(timeline, path, options);
  Team* const team = options.job.render.team;
  const bool leads = team == nullptr || team->rank() == 0;
  const jobs::Schedule plan = leads ? jobs::schedule(reel) : jobs::Schedule();
  for (const std::filesystem::path& stale : plan.stale) std::filesystem::remove(stale);
  if (!needs_files(reel)) return render_through_memory(reel, plan);

  const bool is_part = plan.last - plan.first + 1 < timeline.frames();
  const bool frames_stay = options.resumable || !reel.codec;
  media::StoredFrames files(reel.names, plan.first, plan.last, frames_stay);
  std::optional<media::VideoEncoder> video;
  if (leads && reel.codec) video.emplace(path, *reel.codec, reel.footage(files, plan.first, plan.last));
  const std::vector<int> frames = deal(plan.frames, team);
  try {
    JobStats stats = jobs::shoot(reel, frames, watching(video ? &*video : nullptr, options));
    wait_for_all(team);
    if (!video) return stats;
    video->finish();
    (is_part && frames_stay) ? jobs::note_finished_part(path) : files.release();
    return stats;
  } catch (const Error& error) {
    if (!frames_stay || !exists(reel.names(reel.first))) throw;
    throw Error(fmt::format("{}; finished frames stay, such as \"{}\", and {} resumes", error.what(),
                            reel.names(reel.first).string(), options.job.names.skip_existing));
  }
}

}  // namespace flambeau
