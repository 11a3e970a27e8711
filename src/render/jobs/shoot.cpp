#include "render/jobs/shoot.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <mutex>
#include <utility>

#include "flame/views.hpp"
#include "os/parallel.hpp"

namespace flambeau::jobs {
namespace {

/// A frame has too few orbits to fill a GPU, and on any device the work between frames runs on one thread.
int frames_at_once(const Reel& reel, bool on_cpu, int threads) {
  constexpr double most_cells = 4e7;
  constexpr int most = 4;
  const Flame& flame = reel.opening;
  const double cells = 1.0 * flame.width * flame.height * cells_across(flame) * cells_across(flame);
  if (reel.options.job.render.memory_limit > 0) return 1;
  return std::clamp(static_cast<int>(most_cells / cells), 1, on_cpu ? std::min(most, threads) : most);
}

class Shoot {
 public:
  Shoot(const Reel& reel, std::span<const int> frames, const render::Progress& progress, media::FrameQueue* queue,
        int rounds)
      : reel_(reel), frames_(frames), progress_(progress), queue_(queue), rounds_(rounds) {}

  JobStats run() {
    // While this is open, a GPU stays started.
    const Renderer first(reel_.options.device, reel_.options.threads);
    stats_.used = first.device();
    const int threads = thread_count(reel_.options.threads);
    const int count =
        std::min(frames_at_once(reel_, stats_.used.id == "cpu", threads), static_cast<int>(frames_.size()));
    if (count > 0) on_threads(count, [&](int) { work((threads + count - 1) / count); });
    try {
      if (failure_) std::rethrow_exception(failure_);
    } catch (const Cut&) {
      return stats_;
    }
    return stats_;
  }

 private:
  void work(int threads) {
    try {
      Renderer renderer(reel_.options.device, threads);
      PictureWriter writer;
      while (const std::optional<int> turn = take()) draw(*turn, renderer, writer, threads);
      const JobStats own = writer.finish();
      const std::scoped_lock lock(mutex_);
      stats_.add(own);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
  }

  std::optional<int> take() {
    const std::scoped_lock lock(mutex_);
    if (failure_ || taken_ == std::ssize(frames_) * rounds_) return std::nullopt;
    return taken_++;
  }

  void draw(int turn, Renderer& renderer, PictureWriter& writer, int threads) {
    const int number = frames_[turn % frames_.size()];
    PictureJob job = reel_.job(number);
    job.save.threads = threads;
    double before = 0;
    job.options.progress = [&](double share) {
      const std::scoped_lock lock(mutex_);
      if (failure_) throw Error("another frame has failed");
      done_ += (share - std::exchange(before, share)) / static_cast<double>(frames_.size());
      try {
        progress_(rounds_ > 1 ? std::fmod(done_, 1.0) : std::min(done_, 1.0));
      } catch (...) {
        // At once, so that it is not called again.
        failure_ = std::current_exception();
        throw;
      }
    };
    if (queue_ == nullptr) {
      writer.render(renderer, job, reel_.names(number));
      return;
    }
    queue_->wait_for_room(frames_.front() + turn, [&] { job.options.progress(0); });
    job.options.stream = {};
    Rendering frame = renderer.render(job.flame, job.options);
    queue_->put(frames_.front() + turn, std::move(frame.image));
    const std::scoped_lock lock(mutex_);
    stats_.add({frame.stats, 1, 0, renderer.device()});
  }

  const Reel& reel_;
  const std::span<const int> frames_;
  const render::Progress& progress_;
  media::FrameQueue* queue_;
  int rounds_;
  std::mutex mutex_;
  int taken_ = 0;
  double done_ = 0;
  JobStats stats_;
  std::exception_ptr failure_;
};

}  // namespace

JobStats shoot(const Reel& reel, std::span<const int> frames, const render::Progress& progress,
               media::FrameQueue* queue, int rounds) {
  return Shoot(reel, frames, progress, queue, rounds).run();
}

}  // namespace flambeau::jobs
