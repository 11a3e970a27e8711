#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "flambeau/error.hpp"
#include "flambeau/render.hpp"
#include "render/devices.hpp"
#include "render/job.hpp"

namespace flambeau {
namespace {

/// Each call gives the seconds since the one before.
class Laps {
 public:
  double next() {
    const Clock::time_point before = std::exchange(last_, Clock::now());
    return std::chrono::duration<double>(last_ - before).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point last_ = Clock::now();
};

Rendering render_job(backend::Device& device, render::Job& job, const Flame& flame, const RenderOptions& options) {
  Laps laps;
  RenderStats stats{.device = {}, .precision = job.precision, .iterations = job.iterations()};
  develop::Recipe recipe(flame, job.exposure(0));
  device.prepare(job.passes, recipe, job.layout);
  stats.compile_seconds = laps.next();

  device.clear(job.layout);
  std::uint64_t restarts = 0;
  double done = 0;
  for (backend::Pass& pass : job.passes) {
    const double share = static_cast<double>(pass.run.orbits * pass.run.length) / static_cast<double>(stats.iterations);
    if (options.progress) pass.run.progress = [&, done, share](double part) { options.progress(done + share * part); };
    const backend::Tally tally = device.iterate(pass);
    stats.samples_plotted += tally.plotted;
    restarts += tally.restarts;
    done += share;
  }
  if (options.progress) options.progress(1);
  stats.iterate_seconds = laps.next();

  if (restarts > 0) recipe = develop::Recipe(flame, job.exposure(restarts));
  Image image = device.develop(recipe);
  stats.develop_seconds = laps.next();
  const std::string id = device.info().id;
  stats.device = id.substr(0, id.find(':'));
  return {std::move(image), std::move(stats)};
}

}  // namespace

struct Renderer::State {
  std::unique_ptr<backend::Device> device;
};

Renderer::Renderer(const std::string& device, int threads)
    : state_(std::make_unique<State>(State{render::open_device(device, threads)})) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

DeviceInfo Renderer::device() const { return state_->device->info(); }

Rendering Renderer::render(const Flame& flame, const RenderOptions& options) {
  render::Job job(flame, options);
  try {
    return render_job(*state_->device, job, flame, options);
  } catch (const gpukit::OutOfMemory&) {
    throw Error(
        fmt::format("{} has too little free memory for a histogram of {} x {} cells ({:.1f} GB); lower the size "
                    "or the supersampling",
                    device().id, job.layout.width(), job.layout.height(),
                    static_cast<double>(job.layout.size() * sizeof(backend::Cell)) / 1e9));
  } catch (const gpukit::Error& error) {
    throw Error(error.what());
  }
}

}  // namespace flambeau
