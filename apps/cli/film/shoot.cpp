#include "shoot.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "../picture_writer.hpp"
#include "../stats.hpp"

namespace flambeau::cli {
namespace {

/// A frame has too few orbits to fill a GPU, and on any device the work between frames runs on one thread.
std::size_t frames_at_once(const Flame& flame, const Crew& crew, bool on_cpu, std::size_t threads) {
  constexpr double most_cells = 4e7;
  constexpr std::size_t most = 4;
  const double cells = 1.0 * flame.width * flame.height * flame.supersample * flame.supersample;
  if (crew.options.memory_limit > 0) return 1;
  return std::clamp<std::size_t>(static_cast<std::size_t>(most_cells / cells), 1,
                                 on_cpu ? std::min(most, threads) : most);
}

class Shoot {
 public:
  Shoot(const Timeline& timeline, std::span<const int> frames, const FrameNames& names, const Crew& crew)
      : timeline_(timeline), frames_(frames), names_(names), crew_(crew) {}

  Footage run() {
    // While this is open, a GPU stays started.
    const Renderer first(crew_.device, crew_.threads);
    footage_.device = first.device();
    const std::size_t threads = crew_.threads > 0 ? crew_.threads : std::max(std::thread::hardware_concurrency(), 1U);
    const std::size_t count =
        std::min(frames_at_once(timeline_.frame(0), crew_, footage_.device.id == "cpu", threads), frames_.size());
    {
      std::vector<std::jthread> workers;
      workers.reserve(count);
      for (std::size_t i = 0; i < count; ++i) {
        workers.emplace_back([this, share = static_cast<int>((threads + count - 1) / count)] { work(share); });
      }
    }
    if (failure_) std::rethrow_exception(failure_);
    return footage_;
  }

 private:
  void work(int threads) {
    try {
      Renderer renderer(crew_.device, threads);
      PictureWriter writer;
      while (const std::optional<int> number = take()) render(*number, renderer, writer);
      const double seconds = writer.finish();
      const std::scoped_lock lock(mutex_);
      footage_.encode_seconds += seconds;
      footage_.device = renderer.device();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
  }

  std::optional<int> take() {
    const std::scoped_lock lock(mutex_);
    if (failure_ || taken_ == frames_.size()) return std::nullopt;
    return frames_[taken_++];
  }

  void render(int number, Renderer& renderer, PictureWriter& writer) {
    const PictureJob job = frame_job(timeline_, number, crew_);
    RenderOptions options = job.options;
    options.stream = writer.stream_to(names_(number), job);
    double before = 0;
    options.progress = [&](double share) {
      const std::scoped_lock lock(mutex_);
      if (failure_) throw Error("another frame has failed");
      done_ += (share - std::exchange(before, share)) / static_cast<double>(frames_.size());
      if (crew_.options.progress) crew_.options.progress(done_);
    };
    const RenderStats stats = renderer.render(job.flame, options).stats;
    const std::scoped_lock lock(mutex_);
    accumulate(footage_.stats, stats);
  }

  const Timeline& timeline_;
  const std::span<const int> frames_;
  const FrameNames& names_;
  const Crew& crew_;
  std::mutex mutex_;
  std::size_t taken_ = 0;
  double done_ = 0;
  Footage footage_;
  std::exception_ptr failure_;
};

}  // namespace

PictureJob frame_job(const Timeline& timeline, int number, const Crew& crew) {
  PictureJob job{timeline.frame(number), crew.options, crew.save, crew.embeds, timeline.frame(0)};
  job.options.motion = timeline.motion(number, job.flame.shutter);
  return job;
}

Footage shoot(const Timeline& timeline, std::span<const int> frames, const FrameNames& names, const Crew& crew) {
  return Shoot(timeline, frames, names, crew).run();
}

}  // namespace flambeau::cli
