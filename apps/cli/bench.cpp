#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "console.hpp"
#include "device_options.hpp"
#include "flambeau/error.hpp"
#include "flambeau/file.hpp"
#include "values.hpp"

namespace flambeau::cli {
namespace {

constexpr std::string_view examples =
#include "examples.inc"
    ;

struct BenchSettings {
  std::string device = "auto";
  int threads = 0;
  RenderOptions options{};
  Size size{1920, 1080};
  int supersample = 2;
  double seconds = 1;
};

/// Raises the quality until a render iterates for long enough.
RenderStats time_flame(Renderer& renderer, Flame flame, const BenchSettings& settings) {
  flame.resize(settings.size.width, settings.size.height);
  flame.supersample = settings.supersample;
  flame.quality = 1;
  for (;;) {
    RenderStats stats = renderer.render(flame, settings.options).stats;
    if (stats.iterate_seconds >= settings.seconds) return stats;
    flame.quality *= std::min(1.3 * settings.seconds / stats.iterate_seconds, 100.0);
  }
}

int run_bench(const BenchSettings& settings) {
  Renderer renderer(settings.device, settings.threads);
  const DeviceInfo device = renderer.device();
  print(fmt::format("{} ({}), {}x{}, supersample {}\n", device.id, device.description, settings.size.width,
                    settings.size.height, settings.supersample));
  const std::vector<Entry> entries = parse(examples, "the examples");
  double log_sum = 0;
  for (const Entry& entry : entries) {
    if (!entry.flame) throw Error(entry.error);
    const RenderStats stats = time_flame(renderer, *entry.flame, settings);
    const double rate = static_cast<double>(stats.iterations) / stats.iterate_seconds / 1e6;
    print(fmt::format("{:15}{:9.0f} M iterations/s {:7.0f} ms to develop\n", entry.name, rate,
                      stats.develop_seconds * 1e3));
    log_sum += std::log(rate);
  }
  print(fmt::format("{:15}{:9.0f} M iterations/s\n", "geometric mean",
                    std::exp(log_sum / static_cast<double>(entries.size()))));
  return 0;
}

}  // namespace

Command bench_command() {
  const auto settings = std::make_shared<BenchSettings>();
  BenchSettings& s = *settings;
  const std::vector<Option> options{
      {"--size", "WxH", "Size in pixels (default: 1920x1080)", [&s](Text v) { s.size = read_size(v); }},
      {"--supersample", "N", "Histogram cells along a pixel's side (default: 2)",
       [&s](Text v) { s.supersample = read_int(v, 1); }},
      {"--seconds", "S", "The least time to iterate each flame (default: 1)",
       [&s](Text v) { s.seconds = read_positive(v); }},
  };
  return {"bench", "Measure this machine on the built-in example flames",
          with_device_options(options, s.device, s.threads, s.options),
          "  flambeau bench\n  flambeau bench --device cpu --threads 4", [settings] { return run_bench(*settings); }};
}

}  // namespace flambeau::cli
