#include <fmt/format.h>

#include <memory>
#include <utility>

#include "cluster.hpp"
#include "command.hpp"
#include "console.hpp"
#include "device_options.hpp"
#include "flambeau/system.hpp"
#include "progress.hpp"
#include "render_plan.hpp"

namespace flambeau::cli {
namespace {

/// Tells the other ranks whether there is another picture.
bool agree_on_more(Team& team, bool more = false) {
  std::string answer = more ? "more" : "";
  team.broadcast(answer);
  return !answer.empty();
}

/// Reports a flame that fails, so that the rest can go on.
std::optional<RenderStats> try_render(Renderer& renderer, PictureWriter& writer, RenderJob& job,
                                      const std::string& label) {
  RenderOptions& options = job.picture.options;
  try {
    ProgressBar bar(label);
    options.progress = [&bar](double share_done) {
      bar.show(share_done);
      os::check_signals();
    };
    if (options.team) agree_on_more(*options.team, true);
    return writer.render(renderer, job.picture, job.output);
  } catch (const os::Interrupted&) {
    report(fmt::format("interrupted; the same command resumes from \"{}\"", options.checkpoint.string()));
    os::die_of_signal();
  } catch (const WriteError&) {
    throw;
  } catch (const std::exception& error) {
    if (options.team) throw Error(job.position + ": " + describe(error));
    report(job.position + ": " + describe(error));
    return std::nullopt;
  }
}

void report_stop(const RenderJob& job, const RenderStats& stats) {
  report(fmt::format("{}: stopped at quality {:.0f}{}", job.output.string(), stats.quality,
                     stats.noise > 0 ? fmt::format(", noise {:.2f}", stats.noise) : ""));
}

int render_all(const RenderSettings& settings, Renderer& renderer, Team* team, const Stopwatch& clock) {
  RenderPlan plan = plan_render(settings);
  PictureWriter writer;
  for (std::size_t i = 0; i < plan.jobs.size(); ++i) {
    RenderJob& job = plan.jobs[i];
    const std::string label = plan.jobs.size() > 1 ? fmt::format("{}/{} ", i + 1, plan.jobs.size()) : "";
    job.picture.options.team = team;
    const std::optional<RenderStats> stats = try_render(renderer, writer, job, label);
    if (stats && settings.stops_by_itself()) report_stop(job, *stats);
  }
  if (team) agree_on_more(*team, false);
  const JobStats total = writer.finish();

  if (total.pictures > 0) {
    report_device(settings.device, total.used);
    settings.stats.write(total, clock.seconds());
  }
  const std::size_t failed = plan.flames_asked - total.pictures;
  if (failed > 0 && plan.flames_asked > 1) report(fmt::format("{} of {} flames failed", failed, plan.flames_asked));
  return failed > 0 ? exit_failure : 0;
}

int run_render(const RenderSettings& settings) {
  const Stopwatch clock;
  if (const std::string conflict = settings.conflict(); !conflict.empty()) {
    report(conflict + "; see flambeau render --help");
    return exit_usage;
  }
  if (!settings.options.checkpoint.empty()) os::defer_signals();
  if (!settings.mpi) {
    // First, so that a GPU starts while the file is read.
    Renderer renderer(settings.device, settings.threads);
    return leave(render_all(settings, renderer, nullptr, clock));
  }
  return on_cluster([&](Cluster& cluster) {
    Renderer renderer(cluster.choose_device(settings.device), settings.threads);
    if (cluster.rank() == 0) return render_all(settings, renderer, &cluster, clock);
    while (agree_on_more(cluster)) renderer.assist(cluster);
    return 0;
  });
}

std::vector<Option> render_options(RenderSettings& s) {
  return {
      {"-o,--output", "OUT",
       "The .png, .jpg or .exr to write; several flames go to OUT-000.png, ... (default: named after FILE)",
       [&s](Text v) { s.output = read_name(v); }},
      {"--index", "N", "Render only this flame, counting from 0", [&s](Text v) { s.index = read_int(v, 0); }},
      {"--at", "SECONDS", "Draw the frame that animate has then, given the same --curve, --loop, --seconds and so on",
       [&s](Text v) { s.at = read_from_zero(v); }},
      {"--time", "SECONDS", "Stop iterating after so long; --quality is then only an upper limit",
       [&s](Text v) { s.options.seconds = read_positive(v); }},
      {"--noise", "LEVEL", "Stop once the grain is below so many 8-bit levels, such as 2",
       [&s](Text v) { s.options.noise = read_positive(v); }},
      {"--checkpoint", "FILE", "Save the samples here now and then, and resume from here",
       [&s](Text v) { s.options.checkpoint = read_name(v); }},
      {"--checkpoint-every", "SECONDS", "The time between saves (default: 300)",
       [&s](Text v) {
         s.options.checkpoint_seconds = read_positive(v);
         s.has_interval = true;
       }},
      {"--recolorable", "", "Let develop --palette give the checkpoint any palette; takes many times the memory",
       [&s](Text) { s.options.recolorable = true; }},
      {"--mpi", "", "Share the work among the ranks that mpirun started", [&s](Text) { s.mpi = true; }},
      s.stats.option(),
      s.force.option(),
  };
}

}  // namespace

Command render_command() {
  const auto settings = std::make_shared<RenderSettings>();
  RenderSettings& s = *settings;
  const std::vector<Option> own = with_poster_options(
      s.picture.with_options(s.flame.with_options(s.timeline.with_options(render_options(s)), s.options)), s.options);
  return {"render", "Render the flames of a file to pictures",
          s.input.with_options(with_device_options(own, s.device, s.threads, s.options)),
          "  flambeau render ember.flame -o ember.png\n"
          "  flambeau render pack.flame --index 2 --size 3840x2160 --quality 2000 -o wallpaper.png\n"
          "  flambeau render pack.flame --size 320x180 --quality 50 -o previews/pack.png\n"
          "  flambeau render ember.flame --size 10800x7200 --depth 16 --dpi 300 --noise 1 --checkpoint poster.ckpt\n"
          "  flambeau render ember.flame --curve zoom=0:0,8:6 --at 2.5 -o moment.png\n"
          "  flambeau render - --device cpu --stats stats.json -o ember.png < ember.flame",
          [settings] { return run_render(*settings); }};
}

}  // namespace flambeau::cli
