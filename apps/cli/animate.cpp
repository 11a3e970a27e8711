#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <sstream>

#include "animate_plan.hpp"
#include "cluster.hpp"
#include "console.hpp"
#include "device_options.hpp"
#include "film/video.hpp"
#include "flambeau/error.hpp"
#include "flambeau/system.hpp"
#include "progress.hpp"
#include "schedule.hpp"

namespace flambeau::cli {
namespace {

namespace fs = std::filesystem;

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

int animate(const AnimateSettings& settings, Crew crew, Team* team) {
  const Stopwatch clock;
  const bool leads = team == nullptr || team->rank() == 0, films = is_video(settings.output);
  const AnimatePlan plan = plan_animation(settings, leads);
  const Flame opening = plan.timeline.frame(plan.first);
  const Region pixels = crew.options.crop.value_or(Region{0, 0, opening.width, opening.height});
  const FrameNames names = films ? frames_of(settings.output) : FrameNames(settings.output);
  settings.input.protect_from(settings.output);
  if (leads) settings.stats.check(settings.input, settings.force);
  if (same_file(settings.output, settings.stats.path)) throw Error("--stats and --output name the same file");

  crew.save = settings.picture.save_options(crew.threads);
  crew.embeds = settings.picture.embeds();
  std::optional<VideoEncoder> video;
  std::vector<int> frames;
  bool is_part = false;
  if (films) {
    const Codec codec(settings.output, pixels.width, pixels.height, settings.picture.bits(),
                      settings.picture.transparent());
    crew.options.format = codec.frames;
    if (leads) {
      ffmpeg_for(settings.output, codec, settings.fps);
      const VideoSchedule schedule = schedule_video(settings, plan, crew);
      frames = schedule.frames;
      is_part = schedule.last - schedule.first + 1 < plan.timeline.frames;
      video.emplace(settings.output, codec, settings.fps, schedule.first, schedule.last, is_part);
    }
  } else {
    try {
      depths_of(settings.output);
    } catch (const Error& error) {
      throw Error(error.what() + std::string("; or, for a video, .mp4, .webm, .mov or .gif"));
    }
    crew.options.format = settings.picture.format_for(names(plan.first), pixels);
    if (leads) frames = schedule_pictures(settings, plan, crew);
  }
  frames = deal(std::move(frames), team);

  Footage footage;
  try {
    ProgressBar bar(fmt::format("{} frames ", plan.last - plan.first + 1));
    crew.options.progress = [&](double share) {
      if (leads) bar.show(share);
      if (video && video->has_failed()) video->finish();
    };
    footage = shoot(plan.timeline, frames, names, crew);
    wait_for_all(team);
    if (video) video->finish();
    if (is_part) note_finished_part(settings.output);
  } catch (const Error& error) {
    if (!fs::exists(names(plan.first))) throw;
    throw Error(fmt::format("{}; finished frames stay, such as \"{}\", and --skip-existing resumes", error.what(),
                            names(plan.first).string()));
  }
  if (leads) {
    if (!frames.empty()) report_device(settings.crew.device, footage.device);
    settings.stats.write(footage.stats, footage.encode_seconds, clock.seconds());
  }
  return 0;
}

int run_animate(const AnimateSettings& settings) {
  if (const std::string conflict = settings.conflict(); !conflict.empty()) {
    report(conflict + "; see flambeau animate --help");
    return exit_usage;
  }
  // A queue for each of the frames that share a GPU.
  os::set_environment("CUDA_DEVICE_MAX_CONNECTIONS", "4");
  if (!settings.mpi) return animate(settings, settings.crew, nullptr);
  return on_cluster([&](Cluster& cluster) {
    Crew crew = settings.crew;
    crew.device = cluster.choose_device(crew.device);
    return animate(settings, crew, &cluster);
  });
}

/// Such as "25", or "30000/1001".
double read_rate(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return read_positive(text);
  return static_cast<double>(read_int(text.substr(0, slash), 1)) / read_int(text.substr(slash + 1), 1);
}

std::vector<Option> animate_options(AnimateSettings& s) {
  constexpr int most_loops = 1000;
  return {
      {.names = "-o,--output",
       .value = "OUT",
       .help = "A .mp4, .webm, .mov or .gif; or a .png, .jpg or .exr, for OUT-00000.png, ...",
       .set = [&s](Text v) { s.output = read_name(v); },
       .required = true},
      {"--loop", "", "One flame turns, and ends where it began", [&s](Text) { s.loop = true; }},
      {"--index", "N", "The flame to loop, counting from 0", [&s](Text v) { s.index = read_int(v, 0); }},
      {"--sequence", "", "Each flame loops, and then changes into the next", [&s](Text) { s.sequence = true; }},
      {"--closed", "", "The sequence ends by changing into its first flame",
       [&s](Text) { s.transitions.closed = true; }},
      {"--loops", "N", "Loops of each flame in a sequence (default: 1)",
       [&s](Text v) { s.loops = read_int(v, 0, most_loops); }},
      {"--stagger", "SHARE", "From 0 to 1: how far xforms take turns at changing (default: 0)",
       [&s](Text v) { s.transitions.stagger = read_share(v); }},
      {"--frames", "N", "The whole length (default: by the keys' times, or the flames' pace)",
       [&s](Text v) { s.frames = read_int(v, 1, most_frames); }},
      {"--seconds", "S", "The whole length, at --fps", [&s](Text v) { s.seconds = read_positive(v); }},
      {"--fps", "RATE", "Frames a second, such as 25 or 30000/1001 (default: 30)",
       [&s](Text v) { s.fps = read_rate(v); }},
      {"--begin", "N", "The first frame to render, counting from 0", [&s](Text v) { s.begin = read_int(v, 0); }},
      {"--end", "N", "The last frame to render", [&s](Text v) { s.end = read_int(v, 0); }},
      {"--skip-existing", "", "Keep the finished frames of this very job", [&s](Text) { s.skip_existing = true; }},
      {"--mpi", "", "Share the frames among the ranks that mpirun started", [&s](Text) { s.mpi = true; }},
      s.stats.option(),
      s.force.option(),
  };
}

}  // namespace

Command animate_command() {
  const auto settings = std::make_shared<AnimateSettings>();
  AnimateSettings& s = *settings;
  RenderOptions& options = s.crew.options;
  const std::vector<Option> own =
      with_poster_options(s.picture.with_options(s.flame.with_options(animate_options(s), options)), options);
  return {"animate", "Render keyframes, a loop or a sequence to a video or to numbered pictures",
          s.input.with_options(with_device_options(own, s.crew.device, s.crew.threads, options)),
          "  flambeau animate ember.flame --loop --seconds 8 -o ember.mp4\n"
          "  flambeau animate pack.flame --sequence --closed --size 1280x720 --quality 200 -o pack.webm\n"
          "  flambeau animate keys.flame --begin 100 --end 199 --skip-existing -o frames/%05d.png",
          [settings] { return run_animate(*settings); }};
}

}  // namespace flambeau::cli
