#include "studio/export.hpp"

#include "flambeau/printable.hpp"

namespace flambeau::studio {
namespace {

struct Cancelled {};

}  // namespace

void Exporter::start(ExportJob job) {
  const std::scoped_lock lock(mutex_);
  if (status_.state == "running") throw Error("another export is running");
  job.options.save.threads = threads_;
  if (is_video(job.path)) {
    check_movie(job.reel->timeline(), job.path, movie_options(job));
  } else {
    plan_picture(job.flame, job.path, job.options);
  }
  status_ = {"running", 0, job.path};
  worker_ = std::jthread([this, own = std::move(job)](const std::stop_token& stop) { run(own, stop); });
}

MovieOptions Exporter::movie_options(const ExportJob& job) const {
  return {.job = job.options, .device = device_, .threads = threads_, .resumable = false, .codec = job.codec};
}

void Exporter::run(ExportJob job, const std::stop_token& stop) {
  job.options.render.progress = [&](double share) {
    if (stop.stop_requested()) throw Cancelled();
    const std::scoped_lock lock(mutex_);
    status_.share = share;
  };
  Status ending{"done", 1, job.path};
  try {
    if (is_video(job.path)) {
      render_movie(job.reel->timeline(), job.path, movie_options(job));
    } else {
      Renderer renderer(device_, threads_);
      render_to_file(renderer, job.flame, job.path, job.options);
    }
  } catch (const Cancelled&) {
    ending.state = "cancelled";
  } catch (const std::exception& error) {
    ending = {"failed", 0, job.path, describe(error)};
  }
  const std::scoped_lock lock(mutex_);
  status_ = std::move(ending);
}

void Exporter::cancel() {
  const std::scoped_lock lock(mutex_);
  worker_.request_stop();
}

void Exporter::cancel_and_wait() {
  // It is stopped and joined after the lock is released, since it needs that to end.
  std::jthread ending;
  const std::scoped_lock lock(mutex_);
  ending.swap(worker_);
}

Exporter::Status Exporter::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

}  // namespace flambeau::studio
