#include "render_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "console.hpp"
#include "flambeau/error.hpp"

namespace flambeau::cli {
namespace {

namespace fs = std::filesystem;

fs::path output_for(const RenderSettings& settings, std::size_t index, std::size_t flames) {
  const bool named = !settings.output.empty();
  fs::path path = named ? settings.output : fs::path(settings.input.stem() + ".png");
  // Only a stream may lack an extension, and it takes the pictures one after another.
  if (flames == 1 || (named && settings.index) || !path.has_extension()) return path;
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(flames - 1).size());
  return path.replace_filename(
      fmt::format("{}-{:0{}}{}", path.stem().string(), index, digits, path.extension().string()));
}

/// Throws an Error if the statistics would replace another result, or the picture an input.
void check_apart(const RenderSettings& settings, const fs::path& picture) {
  const fs::path& checkpoint = settings.options.checkpoint;
  const auto refuse_if = [](bool same, const fs::path& path, const char* both) {
    if (same) throw Error(fmt::format("cannot write \"{}\": it would be both {}", path.string(), both));
  };
  settings.input.protect_from(picture);
  for (const fs::path& output : {picture, settings.stats.path}) settings.timeline.sound().protect_from(output);
  // A stream may take both.
  refuse_if(picture.has_extension() && same_file(picture, settings.stats.path), picture,
            "a picture and the --stats file");
  refuse_if(same_file(settings.stats.path, checkpoint), checkpoint, "the --stats file and the checkpoint");
}

void adjust(Flame& flame, const RenderSettings& settings) {
  // Settings are in the file's terms, so a scale is for the file's size.
  settings.picture.adjust(flame);
  settings.flame.adjust(flame);
  if (settings.stops_by_itself() && !settings.picture.sets("quality") && !settings.flame.quality) {
    flame.quality = endless_quality(flame);
  }
}

/// The frame of the animation that is nearest to --at.
RenderJob plan_moment(const RenderSettings& settings, JobOptions options) {
  const Timeline timeline =
      settings.timeline.plan({settings.input, settings.index, settings.picture, settings.flame}, true, false);
  const double frame = std::round(*settings.at * timeline.fps());
  if (frame > Timeline::most_frames)
    throw Error(
        fmt::format("--at {} is past the {} frames that an animation may have", *settings.at, Timeline::most_frames));
  const double length = timeline.frames() / timeline.fps();
  if (settings.timeline.has_length() && frame > timeline.frames())
    throw Error(fmt::format("--at {} is past the end, which is at {:g} seconds", *settings.at, length));
  const auto number =
      std::min(static_cast<int>(frame), settings.timeline.has_length() ? timeline.frames() - 1 : Timeline::most_frames);
  timeline.check(number, number);
  options.render.motion = timeline.motion(number);
  const fs::path output = output_for(settings, 0, 1);
  check_apart(settings, output);
  return {plan_picture(timeline.frame(number), output, options, settings.output), settings.input.name(), output};
}

}  // namespace

std::string RenderSettings::conflict() const {
  if (options.checkpoint.empty() && has_interval) return "--checkpoint-every needs --checkpoint";
  if (options.checkpoint.empty() && options.recolorable) return "--recolorable needs --checkpoint";
  if (!at) return timeline.given().empty() ? "" : timeline.given() + " needs --at";
  if (stops_by_itself() || !options.checkpoint.empty() || mpi)
    return "--at draws a frame of an animation, which takes no --time, --noise, --checkpoint or --mpi";
  return timeline.conflict(index);
}

RenderPlan plan_render(const RenderSettings& settings) {
  const JobOptions options = settings.picture.job_options(settings.options, settings.threads, settings.force);
  settings.stats.check(settings.input, settings.force);
  if (!settings.output.empty()) {
    settings.input.protect_from(settings.output);
    format_for(settings.output, options);
  }
  if (settings.at) return {{plan_moment(settings, options)}, 1};
  std::vector<Entry> entries = settings.input.read([&](Flame& flame) { adjust(flame, settings); });
  const auto [begin, end] = settings.input.range(settings.index, entries.size());
  if (!settings.options.checkpoint.empty() && end - begin > 1) {
    throw Error(fmt::format("a checkpoint holds one flame, and {} has {}; choose one with --index",
                            settings.input.name(), entries.size()));
  }

  RenderPlan plan{{}, end - begin};
  for (std::size_t index = begin; index < end; ++index) {
    Entry& entry = entries[index];
    if (!entry.flame) {
      report(entry.error);
      continue;
    }
    const std::string position = fmt::format("{}:{}", settings.input.name(), entry.line);
    const fs::path output = output_for(settings, index, entries.size());
    check_apart(settings, output);
    PictureJob picture = plan_picture(std::move(*entry.flame), output, options, settings.output);
    for (const std::string& feature : entry.unsupported) {
      report(fmt::format("{}: warning: rendering without {}", position, feature));
    }
    plan.jobs.push_back({std::move(picture), position, output});
  }
  return plan;
}

}  // namespace flambeau::cli
