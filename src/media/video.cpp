#include "media/video.hpp"

#include <fmt/format.h>

#include "flambeau/error.hpp"
#include "flambeau/output.hpp"

namespace flambeau::media {

namespace fs = std::filesystem;

namespace {

const Codec::Encoder& choose_encoder(const fs::path& ffmpeg, const fs::path& video, const Codec& codec) {
  os::Process lister(ffmpeg, {"-hide_banner", "-encoders"});
  lister.wait();
  const std::string list = lister.printed();
  // One that cannot list them will say what is wrong when it is given frames.
  if (list.find("Encoders:") == std::string::npos) return codec.encoders.front();
  std::string names;
  for (const Codec::Encoder& encoder : codec.encoders) {
    if (list.find(' ' + encoder.name + ' ') != std::string::npos) return encoder;
    names += (names.empty() ? "" : " or ") + encoder.name;
  }
  throw Error(fmt::format("cannot write \"{}\": {} was built without {}; write {}, or install another ffmpeg",
                          video.string(), ffmpeg.string(), names,
                          lower_extension(video) == ".webm" ? ".mov" : ".webm"));
}

}  // namespace

fs::path frames_folder(const fs::path& video) {
  // Beside what a link leads to, so that the video can be renamed into place.
  return (fs::is_symlink(video) ? fs::weakly_canonical(video) : video).string() + ".frames";
}

FrameNames frames_of(const fs::path& video) { return FrameNames(frames_folder(video) / "%05d.png"); }

fs::path ffmpeg_for(const fs::path& video, const Codec& codec, double fps) {
  if (fps > codec.most_fps) {
    throw Error(fmt::format("cannot write \"{}\" at {:g} frames a second: such a file plays at most {}", video.string(),
                            fps, codec.most_fps));
  }
  const std::optional<fs::path> program = os::find_program("ffmpeg");
  if (!program) {
    throw Error(fmt::format("cannot write \"{}\": there is no ffmpeg in PATH; install it, or write numbered .png files",
                            video.string()));
  }
  if (fs::exists(video) && !fs::is_regular_file(video)) {
    throw Error(fmt::format("cannot write \"{}\": a video must be a regular file", video.string()));
  }
  check_writable(video);
  choose_encoder(*program, video, codec);
  return *program;
}

VideoEncoder::VideoEncoder(const fs::path& video, const Codec& codec, double fps, FrameSource& frames)
    : video_(video),
      unfinished_(frames_folder(video) / ("unfinished" + video.extension().string())),
      palette_(codec.has_palette ? frames_folder(video) / "unfinished.palette" : fs::path()),
      program_(ffmpeg_for(video, codec, fps)),
      encoding_(choose_encoder(program_, video, codec).arguments),
      fps_(fps),
      frames_(frames) {
  const fs::path folder = unfinished_.parent_path();
  std::error_code error;
  fs::create_directory(folder, error);
  if (error) throw Error(fmt::format("cannot make the folder \"{}\": {}", folder.string(), error.message()));
  // What an interrupted job left is of no use, and its ffmpeg may still be writing to it.
  remove_unfinished();

  encoding_.insert(encoding_.end(), {"-y", "file:" + unfinished_.string()});
  if (palette_.empty()) {
    start(encoding_);
  } else {
    // In one pass, ffmpeg would keep every frame in memory until it knew the palette.
    const std::string palette = "file:" + palette_.string();
    encoding_.insert(encoding_.begin(), {"-f", "image2pipe", "-c:v", "png", "-i", palette});
    start({"-vf", "palettegen", "-f", "image2pipe", "-c:v", "png", "-y", palette});
  }
}

VideoEncoder::~VideoEncoder() {
  frames_.close();
  if (ffmpeg_) ffmpeg_->kill();
  if (feeding_.valid()) feeding_.wait();
  ffmpeg_.reset();
  remove_unfinished();
  frames_.clear_away();
  // Only if it is empty.
  std::error_code ignored;
  fs::remove(unfinished_.parent_path(), ignored);
}

void VideoEncoder::remove_unfinished() const {
  std::error_code ignored;
  fs::remove(unfinished_, ignored);
  fs::remove(palette_, ignored);
}

void VideoEncoder::start(const std::vector<std::string>& task) {
  std::vector<std::string> arguments = frames_.form();
  arguments.insert(arguments.begin(), {"-loglevel", "error", "-xerror"});
  arguments.insert(arguments.end(), {"-framerate", fmt::format("{}", fps_), "-probesize", "32", "-i", "pipe:0"});
  arguments.insert(arguments.end(), task.begin(), task.end());
  ffmpeg_.emplace(program_, std::move(arguments));
  feeding_ = std::async(std::launch::async, [this] {
    try {
      failed_ = !frames_.feed([this](std::string_view bytes) { return ffmpeg_->send(bytes); });
    } catch (...) {
      failed_ = true;
      throw;
    }
    return !failed_;
  });
}

void VideoEncoder::wait_for(const fs::path& result) {
  std::string fault;
  try {
    if (!feeding_.get()) fault = "ffmpeg stopped early";
    if (const std::string complaint = ffmpeg_->wait(); !complaint.empty()) fault = "ffmpeg failed: " + complaint;
  } catch (const Error& error) {
    fault = error.what();
  }
  if (fault.empty() && !fs::exists(result)) fault = "ffmpeg wrote nothing";
  if (!fault.empty()) throw Error(fmt::format("cannot write \"{}\": {}", video_.string(), fault));
}

void VideoEncoder::finish() {
  frames_.close();
  if (!palette_.empty()) {
    wait_for(palette_);
    start(encoding_);
  }
  wait_for(unfinished_);
  fs::rename(unfinished_, fs::weakly_canonical(video_));
}

}  // namespace flambeau::media
