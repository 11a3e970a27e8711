#include "schedule.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <set>

#include "film/video.hpp"

namespace flambeau::cli {
namespace {

namespace fs = std::filesystem;

fs::path part_note(const fs::path& video) { return frames_folder(video) / "part.txt"; }

/// Whether a frame need not be rendered again. Another job's is an Error if it would be resumed from.
bool has_frame(const fs::path& path, const PictureJob& job, const AnimateSettings& settings) {
  try {
    return is_finished(path, job);
  } catch (const Occupied& refusal) {
    if (!settings.skip_existing || settings.force.given) return false;
    throw Error(refusal.what() + std::string("; resume with the same options, or add --force to render it again"));
  }
}

std::set<int> frames_on_disk(const fs::path& video) {
  const FrameNames names = frames_of(video);
  std::set<int> numbers;
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(frames_folder(video), no_folder)) {
    const fs::path name = entry.path().filename();
    const auto number = static_cast<int>(std::strtol(name.c_str(), nullptr, 10));
    if (number >= 0 && names(number).filename() == name) numbers.insert(number);
  }
  return numbers;
}

}  // namespace

std::vector<int> schedule_pictures(const AnimateSettings& settings, const AnimatePlan& plan, const Crew& crew) {
  const FrameNames names(settings.output);
  const auto job = [&](int number) { return frame_job(plan.timeline, number, crew); };
  std::vector<int> frames;
  for (int number = plan.first; number <= plan.last; ++number) {
    const fs::path path = names(number);
    if (fs::exists(path)) {
      if (settings.skip_existing && has_frame(path, job(number), settings)) continue;
      settings.input.protect_from(path);
      if (!settings.skip_existing) settings.force.check(path, job(number));
    }
    frames.push_back(number);
  }
  if (!settings.skip_existing) return frames;
  // The nearest frame on either side stands for the other parts of the job.
  for (auto [number, step] : {std::pair{plan.first - 1, -1}, {plan.last + 1, 1}}) {
    const auto is_inside = [&](int n) { return n >= 0 && n < plan.timeline.frames; };
    while (is_inside(number) && !fs::exists(names(number))) number += step;
    if (is_inside(number)) has_frame(names(number), job(number), settings);
  }
  return frames;
}

VideoSchedule schedule_video(const AnimateSettings& settings, const AnimatePlan& plan, const Crew& crew) {
  const fs::path& video = settings.output;
  const FrameNames names = frames_of(video);
  const std::set<int> present = frames_on_disk(video);
  const bool resumes = settings.skip_existing, insists = settings.force.given;
  settings.force.check(video, FileKind::video);
  if (!resumes && !insists && !present.empty() && !fs::exists(part_note(video))) {
    throw Error(fmt::format("\"{}\" holds the frames of an unfinished video; add --skip-existing to resume, or --force",
                            frames_folder(video).string()));
  }
  if (resumes && !insists && present.empty() && plan.first > 0 && fs::exists(video) && !fs::is_empty(video)) {
    throw Error(
        fmt::format("will not replace \"{}\": its frames are gone, so it would lose those before {}; leave out "
                    "--begin, or add --force",
                    video.string(), plan.first));
  }

  std::set<int> kept;
  for (const int number : present) {
    settings.input.protect_from(names(number));
    if (!resumes && number >= plan.first && number <= plan.last) continue;
    const bool is_ours = has_frame(names(number), frame_job(plan.timeline, number, crew), settings);
    if (is_ours && number < plan.timeline.frames) kept.insert(number);
  }
  VideoSchedule schedule{plan.first, plan.last, {}};
  while (resumes && present.contains(schedule.first - 1)) --schedule.first;
  while (resumes && schedule.last + 1 < plan.timeline.frames && present.contains(schedule.last + 1)) ++schedule.last;
  for (int number = schedule.first; number <= schedule.last; ++number) {
    if (!kept.contains(number)) schedule.frames.push_back(number);
  }

  // The encoder takes any frame that it finds.
  for (const int number : present) {
    if (!kept.contains(number)) fs::remove(names(number));
  }
  std::error_code no_folder;
  fs::remove(part_note(video), no_folder);
  return schedule;
}

void note_finished_part(const fs::path& video) {
  constexpr std::string_view note = "These frames are part of a video. --skip-existing joins them to the rest.\n";
  write_file(part_note(video), std::array{note});
}

}  // namespace flambeau::cli
