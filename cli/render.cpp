#include <fmt/core.h>

#include <array>
#include <memory>
#include <utility>

#include "command.hpp"
#include "console.hpp"
#include "device_options.hpp"
#include "flambeau/output.hpp"
#include "json.hpp"
#include "picture_writer.hpp"
#include "progress.hpp"
#include "render_plan.hpp"

namespace flambeau::cli {
namespace {

void accumulate(RenderStats& total, const RenderStats& one) {
  total.device = one.device;
  total.iterations += one.iterations;
  total.samples_plotted += one.samples_plotted;
  total.compile_seconds += one.compile_seconds;
  total.iterate_seconds += one.iterate_seconds;
  total.develop_seconds += one.develop_seconds;
}

/// Reports a flame that fails, so that the rest can go on.
std::optional<Rendering> try_render(Renderer& renderer, const RenderJob& job, RenderOptions options,
                                    const std::string& label) {
  try {
    ProgressBar bar(label);
    options.progress = [&bar](double share_done) { bar.show(share_done); };
    return renderer.render(job.flame, options);
  } catch (const std::exception& error) {
    report(job.position + ": " + describe(error));
    return std::nullopt;
  }
}

int run_render(const RenderSettings& settings) {
  const Stopwatch clock;
  // First, so that a GPU starts while the file is read.
  Renderer renderer(settings.device, settings.threads);
  const RenderPlan plan = plan_render(settings);

  PictureWriter writer(settings.threads);
  RenderStats total;
  std::size_t rendered = 0;
  for (std::size_t i = 0; i < plan.jobs.size(); ++i) {
    const std::string label = plan.jobs.size() > 1 ? fmt::format("{}/{} ", i + 1, plan.jobs.size()) : "";
    std::optional<Rendering> rendering = try_render(renderer, plan.jobs[i], settings.options, label);
    if (!rendering) continue;
    rendering->image.text["flam3_genome"] = to_xml({&plan.jobs[i].flame, 1}).xml;
    writer.write(std::move(rendering->image), plan.jobs[i].output);
    accumulate(total, rendering->stats);
    ++rendered;
  }
  const double encode_seconds = writer.finish();

  if (rendered > 0 && settings.device == "auto") {
    const DeviceInfo device = renderer.device();
    report(fmt::format("rendered on {} ({})", device.id, device.description));
  }
  if (rendered > 0 && !settings.stats.empty()) {
    const std::string json = stats_json(total, encode_seconds, clock.seconds());
    if (settings.prints_stats()) {
      print(json);
    } else {
      write_file(settings.stats, std::array{std::string_view(json)});
    }
  }
  const std::size_t failed = plan.flames_asked - rendered;
  if (failed > 0 && plan.flames_asked > 1) report(fmt::format("{} of {} flames failed", failed, plan.flames_asked));
  return leave(failed > 0 ? exit_failure : 0);
}

std::vector<Option> render_options(RenderSettings& s) {
  using Text = const std::string&;
  return {
      {"-o,--output", "OUT", "The PNG to write; several flames go to OUT-000.png, ... (default: named after FILE)",
       [&s](Text v) { s.output = read_name(v); }},
      {"--index", "N", "Render only this flame, counting from 0", [&s](Text v) { s.index = read_int(v, 0); }},
      {"--size", "WxH", "Size in pixels; keeps the horizontal field of view", [&s](Text v) { s.size = read_size(v); }},
      {"--quality", "Q", "Samples per pixel, in place of the file's", [&s](Text v) { s.quality = read_positive(v); }},
      {"--supersample", "N", "Histogram cells along a pixel's side, in place of the file's",
       [&s](Text v) { s.supersample = read_int(v, 1); }},
      {"--seed", "N", "One seed gives the same pixels (default: 0)", [&s](Text v) { s.options.seed = read_whole(v); }},
      {"--early-clip", "", "Tone-map before the filter, which smooths bright edges",
       [&s](Text) { s.early_clip = true; }},
      {"--y-up", "", "Flip the y axis", [&s](Text) { s.options.y_up = true; }},
      {"--stats", "FILE", "Write counts and timings as JSON; - is standard output",
       [&s](Text v) { s.stats = read_name(v); }},
  };
}

}  // namespace

Command render_command() {
  const auto settings = std::make_shared<RenderSettings>();
  return {"render", "Render the flames of a file to PNG",
          settings->input.with_options(
              with_device_options(render_options(*settings), settings->device, settings->threads, settings->options)),
          "  flambeau render ember.flame -o ember.png\n"
          "  flambeau render pack.flame --index 2 --size 3840x2160 --quality 2000 -o wallpaper.png\n"
          "  flambeau render pack.flame --size 320x180 --quality 50 -o previews/pack.png\n"
          "  flambeau render - --device cpu --stats stats.json -o ember.png < ember.flame",
          [settings] { return run_render(*settings); }};
}

}  // namespace flambeau::cli
