#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "animate_plan.hpp"
#include "cluster.hpp"
#include "console.hpp"
#include "device_options.hpp"
#include "flambeau/error.hpp"
#include "flambeau/system.hpp"
#include "progress.hpp"
#include "video_options.hpp"

namespace flambeau::cli {
namespace {

int animate(const AnimateSettings& settings, const std::string& device, Team* team) {
  const Stopwatch clock;
  const bool leads = team == nullptr || team->rank() == 0;
  const Timeline timeline = plan_animation(settings, leads);
  const bool is_stream = is_standard_output(settings.output);
  const std::filesystem::path output = is_stream ? "/dev/stdout" : settings.output;
  settings.input.protect_from(output);
  settings.sound.protect_from(output);
  settings.sound.protect_from(settings.stats.path);
  if (leads) settings.stats.check(settings.input, settings.force);
  const std::filesystem::path& stats_path = settings.stats.path;
  if (same_file(settings.output, stats_path) || (is_stream && stats_path == output))
    throw Error("--stats and --output name the same file");

  MovieOptions movie = settings.movie;
  movie.device = device;
  movie.job = settings.picture.job_options(movie.job.render, movie.threads, settings.force);
  movie.job.guard = [&](const std::filesystem::path& path) {
    settings.input.protect_from(path);
    settings.sound.protect_from(path);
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

/// Such as "25", or "30000/1001".
double read_rate(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return read_positive(text);
  return static_cast<double>(read_int(text.substr(0, slash), 1)) / read_int(text.substr(slash + 1), 1);
}

std::vector<Option> animate_options(AnimateSettings& s) {
  constexpr int most_loops = 1000;
  return s.sound.with_options({
      {.names = "-o,--output",
       .value = "OUT",
       .help = "A .mp4, .webm, .mov or .gif; a .png, .jpg or .exr, for OUT-00000.png, ...; or - for a player",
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
       [&s](Text v) { s.length.frames = read_int(v, 1, Timeline::most_frames); }},
      {"--seconds", "S", "The whole length, at --fps", [&s](Text v) { s.length.seconds = read_positive(v); }},
      {"--fps", "RATE", "Frames a second, such as 25 or 30000/1001 (default: 30)",
       [&s](Text v) { s.length.fps = read_rate(v); }},
      {"--begin", "N", "The first frame to render, counting from 0", [&s](Text v) { s.movie.begin = read_int(v, 0); }},
      {"--end", "N", "The last frame to render", [&s](Text v) { s.movie.end = read_int(v, 0); }},
      {"--skip-existing", "", "Keep the finished frames of this very job",
       [&s](Text) { s.movie.skip_existing = true; }},
      {"--mpi", "", "Share the frames among the ranks that mpirun started", [&s](Text) { s.mpi = true; }},
      s.stats.option(),
      s.force.option(),
  });
}

}  // namespace

Command animate_command() {
  const auto settings = std::make_shared<AnimateSettings>();
  AnimateSettings& s = *settings;
  RenderOptions& options = s.movie.job.render;
  const std::vector<Option> basic = with_video_options(animate_options(s), s.movie.codec, s.stream);
  const std::vector<Option> own =
      with_poster_options(s.picture.with_options(s.flame.with_options(basic, options)), options);
  return {"animate", "Render keyframes, a loop or a sequence to a video or to numbered pictures",
          s.input.with_options(with_device_options(own, s.movie.device, s.movie.threads, options)),
          "  flambeau animate ember.flame --loop --seconds 8 -o ember.mp4\n"
          "  flambeau animate pack.flame --sequence --closed --size 1280x720 --quality 200 -o pack.webm\n"
          "  flambeau animate keys.flame --begin 100 --end 199 --skip-existing -o frames/%05d.png",
          [settings] { return run_animate(*settings); }};
}

}  // namespace flambeau::cli
