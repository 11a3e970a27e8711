#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "cluster.hpp"
#include "console.hpp"
#include "device_options.hpp"
#include "flambeau/error.hpp"
#include "flambeau/movie.hpp"
#include "flambeau/system.hpp"
#include "progress.hpp"
#include "stats.hpp"
#include "timeline_options.hpp"
#include "video_options.hpp"

namespace flambeau::cli {
namespace {

struct AnimateSettings {
  Input input;
  std::filesystem::path output;
  std::optional<int> index;
  TimelineOptions timeline;
  MovieOptions movie;
  StreamOptions stream;
  bool mpi = false;
  FlameOptions flame;
  PictureOptions picture;
  StatsFile stats;
  Force force;

  /// Why these options cannot go together, if they cannot.
  std::string conflict() const {
    if (movie.end && movie.begin > *movie.end)
      return fmt::format("no frame lies from --begin {} to --end {}", movie.begin, *movie.end);
    if (!is_standard_output(output) && (stream.endless || stream.paced)) return "--endless and --unpaced need -o -";
    return timeline.conflict(index);
  }
};

int animate(const AnimateSettings& settings, const std::string& device, Team* team) {
  const Stopwatch clock;
  const bool leads = team == nullptr || team->rank() == 0;
  const Timeline timeline =
      settings.timeline.plan({settings.input, settings.index, settings.picture, settings.flame}, leads, true);
  const bool is_stream = is_standard_output(settings.output);
  const std::filesystem::path output = is_stream ? "/dev/stdout" : settings.output;
  settings.input.protect_from(output);
  settings.timeline.sound().protect_from(output);
  settings.timeline.sound().protect_from(settings.stats.path);
  if (leads) settings.stats.check(settings.input, settings.force);
  const std::filesystem::path& stats_path = settings.stats.path;
  if (same_file(settings.output, stats_path) || (is_stream && stats_path == output))
    throw Error("--stats and --output name the same file");

  MovieOptions movie = settings.movie;
  movie.device = device;
  movie.job = settings.picture.job_options(movie.job.render, movie.threads, settings.force);
  movie.job.guard = [&](const std::filesystem::path& path) {
    settings.input.protect_from(path);
    settings.timeline.sound().protect_from(path);
  };
  movie.job.render.team = team;
  JobStats stats;
  {
    const int last = std::min(movie.end.value_or(Timeline::most_frames), timeline.frames() - 1);
    ProgressBar bar(fmt::format("{} frames ", last - movie.begin + 1));
    if (leads) movie.job.render.progress = [&bar](double share) { bar.show(share); };
    stats = is_stream ? stream_movie(timeline, movie, settings.stream) : render_movie(timeline, settings.output, movie);
  }
  if (!leads) return 0;
  if (stats.pictures > 0) report_device(settings.movie.device, stats.used);
  settings.stats.write(stats, clock.seconds());
  return 0;
}

int run_animate(const AnimateSettings& settings) {
  if (const std::string conflict = settings.conflict(); !conflict.empty()) {
    report(conflict + "; see flambeau animate --help");
    return exit_usage;
  }
  // A queue for each of the frames that share a GPU.
  os::set_environment("CUDA_DEVICE_MAX_CONNECTIONS", "4");
  const std::string& device = settings.movie.device;
  if (!settings.mpi) return animate(settings, device, nullptr);
  return on_cluster([&](Cluster& cluster) { return animate(settings, cluster.choose_device(device), &cluster); });
}

std::vector<Option> animate_options(AnimateSettings& s) {
  return {
      {.names = "-o,--output",
       .value = "OUT",
       .help = "A .mp4, .webm, .mov or .gif; a .png, .jpg or .exr, for OUT-00000.png, ...; or - for a player",
       .set = [&s](Text v) { s.output = read_name(v); },
       .required = true},
      {"--index", "N", "Animate only this flame, counting from 0", [&s](Text v) { s.index = read_int(v, 0); }},
      {"--begin", "N", "The first frame to render, counting from 0", [&s](Text v) { s.movie.begin = read_int(v, 0); }},
      {"--end", "N", "The last frame to render", [&s](Text v) { s.movie.end = read_int(v, 0); }},
      {"--skip-existing", "", "Keep the finished frames of this very job",
       [&s](Text) { s.movie.skip_existing = true; }},
      {"--mpi", "", "Share the frames among the ranks that mpirun started", [&s](Text) { s.mpi = true; }},
      s.stats.option(),
      s.force.option(),
  };
}

}  // namespace

Command animate_command() {
  const auto settings = std::make_shared<AnimateSettings>();
  AnimateSettings& s = *settings;
  RenderOptions& options = s.movie.job.render;
  const std::vector<Option> basic =
      with_video_options(s.timeline.with_options(animate_options(s)), s.movie.codec, s.stream);
  const std::vector<Option> own =
      with_poster_options(s.picture.with_options(s.flame.with_options(basic, options)), options);
  return {"animate", "Render curves, keyframes, a loop or a sequence to a video or to numbered pictures",
          s.input.with_options(with_device_options(own, s.movie.device, s.movie.threads, options)),
          "  flambeau animate ember.flame --loop --seconds 8 -o ember.mp4\n"
          "  flambeau animate ember.flame --curve zoom=0:0,eased,8:6 --curve rotate=0:0,8:360 -o dive.mp4\n"
          "  flambeau animate pack.flame --sequence --closed --size 1280x720 --quality 200 -o pack.webm\n"
          "  flambeau animate keys.flame --begin 100 --end 199 --skip-existing -o frames/%05d.png",
          [settings] { return run_animate(*settings); }};
}

}  // namespace flambeau::cli
