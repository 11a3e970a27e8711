#include "render/jobs/schedule.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <set>

#include "flambeau/output.hpp"
#include "media/video.hpp"
#include "render/jobs/settings.hpp"

namespace flambeau::jobs {
namespace {

namespace fs = std::filesystem;

fs::path part_note(const fs::path& video) { return media::frames_folder(video) / "part.txt"; }

/// Whether a frame need not be rendered again. Another job's is Occupied if it would be resumed from.
bool has_frame(const Reel& reel, int number) {
  try {
    return is_finished(reel.names(number), reel.job(number));
  } catch (const Occupied& refusal) {
    if (!reel.options.skip_existing || reel.options.job.force) return false;
    throw Occupied(fmt::format("{}; resume with the same options, or add {} to render it again", refusal.what(),
                               reel.options.job.names.force));
  }
}

std::set<int> frames_on_disk(const Reel& reel) {
  std::set<int> numbers;
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(media::frames_folder(reel.path), no_folder)) {
    const fs::path name = entry.path().filename();
    const auto number = static_cast<int>(std::strtol(name.string().c_str(), nullptr, 10));
    if (number >= 0 && reel.names(number).filename() == name) numbers.insert(number);
  }
  return numbers;
}

Schedule schedule_pictures(const Reel& reel) {
  const bool resumes = reel.options.skip_existing;
  Schedule plan{reel.first, reel.last};
  for (int number = reel.first; number <= reel.last; ++number) {
    if (const fs::path path = reel.names(number); fs::exists(path)) {
      if (resumes && has_frame(reel, number)) continue;
      resumes ? guard(path, reel.options.job) : check_target(path, reel.options.job, reel.job(number));
    }
    plan.frames.push_back(number);
  }
  if (!resumes) return plan;
  // The nearest frame on either side stands for the other parts of the job.
  for (auto [number, step] : {std::pair{reel.first - 1, -1}, {reel.last + 1, 1}}) {
    const auto is_inside = [&](int n) { return n >= 0 && n < reel.timeline.frames(); };
    while (is_inside(number) && !fs::exists(reel.names(number))) number += step;
    if (is_inside(number)) has_frame(reel, number);
  }
  return plan;
}

/// Throws Occupied if the video, or the work in its folder, would be lost.
void check_video(const Reel& reel, bool has_frames) {
  const fs::path &video = reel.path, folder = media::frames_folder(video);
  const JobOptions& job = reel.options.job;
  const bool resumes = reel.options.skip_existing;
  check_target(video, job, FileKind::video);
  if (!reel.options.resumable && exists(folder) && !(is_directory(folder) && is_empty(folder))) {
    throw Occupied(
        fmt::format("\"{}\" is left from an unfinished video; choose another name, or remove it", folder.string()));
  }
  if (job.force) return;
  if (!resumes && has_frames && !fs::exists(part_note(video))) {
    throw Occupied(fmt::format("\"{}\" holds the frames of an unfinished video; add {} to resume, or {}",
                               folder.string(), job.names.skip_existing, job.names.force));
  }
  const bool starts_late = reel.first > 0, ends_early = reel.last + 1 < reel.timeline.frames();
  if ((starts_late || ends_early) && !has_frames && fs::exists(video) && !fs::is_empty(video)) {
    throw Occupied(fmt::format(
        "will not replace \"{}\": its frames are gone, so it would lose those {} {}; leave out {}, or add {}",
        video.string(), starts_late ? "before" : "after", starts_late ? reel.first : reel.last,
        starts_late ? job.names.begin : job.names.end, job.names.force));
  }
}

Schedule schedule_video(const Reel& reel) {
  media::ffmpeg_for(reel.path, *reel.codec, reel.timeline.fps(), reel.timeline.sound().has_value());
  const std::set<int> present = frames_on_disk(reel);
  check_video(reel, !present.empty());

  const bool resumes = reel.options.skip_existing;
  const int count = reel.timeline.frames();
  Schedule plan{reel.first, reel.last};
  std::set<int> kept;
  for (const int number : present) {
    guard(reel.names(number), reel.options.job);
    const bool may_stay = resumes || number < reel.first || number > reel.last;
    if (may_stay && has_frame(reel, number) && number < count) {
      kept.insert(number);
    } else {
      plan.stale.push_back(reel.names(number));
    }
  }
  if (fs::exists(part_note(reel.path))) plan.stale.push_back(part_note(reel.path));
  while (resumes && present.contains(plan.first - 1)) --plan.first;
  while (resumes && plan.last + 1 < count && present.contains(plan.last + 1)) ++plan.last;
  for (int number = plan.first; number <= plan.last; ++number) {
    if (!kept.contains(number)) plan.frames.push_back(number);
  }
  return plan;
}

}  // namespace

Schedule schedule(const Reel& reel) { return reel.codec ? schedule_video(reel) : schedule_pictures(reel); }

void note_finished_part(const fs::path& video) {
  constexpr std::string_view note = "These frames are part of a video. --skip-existing joins them to the rest.\n";
  write_file(part_note(video), std::array{note});
}

}  // namespace flambeau::jobs
