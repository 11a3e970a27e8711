#include "studio/export.hpp"

#include <fmt/format.h>

#include <numeric>

#include "cli/film/video.hpp"
#include "cli/picture_writer.hpp"
#include "flambeau/printable.hpp"
#include "flambeau/replace.hpp"

namespace flambeau::studio {
namespace {

struct Cancelled {};

PixelFormat still_format(const ExportJob& job) {
  return {depths_of(job.path).front() == Depth::linear ? Depth::linear : job.format.depth, job.format.alpha};
}

cli::Codec codec_of(const ExportJob& job) {
  return {job.path, job.flame.width, job.flame.height, job.format.depth == Depth::eight ? 0 : 10, job.format.alpha};
}

/// Throws whatever Error is known before rendering.
void check(const ExportJob& job) {
  job.flame.validate();
  if (!cli::is_video(job.path)) {
    check_savable(job.path, still_format(job), {}, job.flame.width, job.flame.height);
    if (!job.force) check_replaceable(job.path, FileKind::picture);
    return;
  }
  cli::ffmpeg_for(job.path, codec_of(job), job.fps);
  if (!job.force) check_replaceable(job.path, FileKind::video);
  const std::filesystem::path folder = cli::frames_folder(job.path);
  if (exists(folder) && !(is_directory(folder) && is_empty(folder))) {
    throw Error(
        fmt::format("\"{}\" is left from an unfinished video; choose another name, or remove it", folder.string()));
  }
}

void export_still(const ExportJob& job, cli::Crew crew) {
  crew.options.format = still_format(job);
  cli::PictureWriter writer;
  crew.options.stream = writer.stream_to(job.path, {job.flame, crew.options, crew.save, crew.embeds});
  Renderer(crew.device, crew.threads).render(job.flame, crew.options);
  writer.finish();
}

void export_loop(const ExportJob& job, cli::Crew crew) {
  const cli::Codec codec = codec_of(job);
  crew.options.format = codec.frames;
  const cli::FrameNames names = cli::frames_of(job.path);
  std::vector<int> frames(job.frames);
  std::iota(frames.begin(), frames.end(), 0);
  cli::VideoEncoder video(job.path, codec, job.fps, 0, job.frames - 1, false);
  crew.options.progress = [&video, report = crew.options.progress](double share) {
    report(share);
    if (video.has_failed()) video.finish();
  };
  try {
    shoot({Animation::loop(job.flame), job.frames, true}, frames, names, crew);
    video.finish();
  } catch (...) {
    // The studio cannot resume, and they would stand in the way of the next try.
    for (const int frame : frames) std::filesystem::remove(names(frame));
    throw;
  }
}

}  // namespace

void Exporter::start(ExportJob job) {
  const std::scoped_lock lock(mutex_);
  if (status_.state == "running") throw Error("another export is running");
  check(job);
  status_ = {"running", 0, job.path};
  worker_ = std::jthread([this, own = std::move(job)](const std::stop_token& stop) { run(own, stop); });
}

void Exporter::run(const ExportJob& job, const std::stop_token& stop) {
  cli::Crew crew{device_, threads_, {}, {.threads = threads_}, job.embeds};
  crew.options.progress = [&](double share) {
    if (stop.stop_requested()) throw Cancelled();
    const std::scoped_lock lock(mutex_);
    status_.share = share;
  };
  Status ending{"done", 1, job.path};
  try {
    (cli::is_video(job.path) ? export_loop : export_still)(job, crew);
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
