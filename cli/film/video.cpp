#include "video.hpp"

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <fstream>
#include <thread>

#include "flambeau/error.hpp"
#include "flambeau/output.hpp"

namespace flambeau::cli {

namespace fs = std::filesystem;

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
  const std::optional<fs::path> program = find_program("ffmpeg");
  if (!program) {
    throw Error(fmt::format("cannot write \"{}\": there is no ffmpeg in PATH; install it, or write numbered .png files",
                            video.string()));
  }
  if (fs::exists(video) && !fs::is_regular_file(video)) {
    throw Error(fmt::format("cannot write \"{}\": a video must be a regular file", video.string()));
  }
  check_writable(video);
  return *program;
}

VideoEncoder::VideoEncoder(const fs::path& video, const Codec& codec, double fps, int first, int last, bool resumes)
    : video_(video),
      unfinished_(frames_folder(video) / ("unfinished" + video.extension().string())),
      names_(frames_of(video)),
      first_(first),
      last_(last) {
  const fs::path program = ffmpeg_for(video, codec, fps);
  const fs::path folder = unfinished_.parent_path();
  std::error_code error;
  fs::create_directory(folder, error);
  if (error) throw Error(fmt::format("cannot make the folder \"{}\": {}", folder.string(), error.message()));
  // What an interrupted job left is of no use, and its ffmpeg may still be writing to it.
  if (resumes) fs::remove(unfinished_);
  if (!resumes && !fs::is_empty(folder)) {
    throw Error(
        fmt::format("\"{}\" holds the frames of an unfinished video; add --skip-existing to resume, or remove it",
                    folder.string()));
  }

  std::vector<std::string> arguments{
      "-loglevel",  "error", "-xerror", "-f",    "image2pipe", "-c:v", "png", "-framerate", fmt::format("{}", fps),
      "-probesize", "32",    "-i",      "pipe:0"};
  arguments.insert(arguments.end(), codec.arguments.begin(), codec.arguments.end());
  arguments.insert(arguments.end(), {"-y", "file:" + unfinished_.string()});
  ffmpeg_.emplace(program, std::move(arguments));
  feeding_ = std::async(std::launch::async, [this] {
    std::string fault = feed();
    failed_ = !fault.empty();
    return fault;
  });
}

VideoEncoder::~VideoEncoder() {
  all_written_ = true;
  ffmpeg_->kill();
  if (feeding_.valid()) feeding_.wait();
  ffmpeg_.reset();
  std::error_code ignored;
  fs::remove(unfinished_, ignored);
  // Only if it is empty.
  fs::remove(unfinished_.parent_path(), ignored);
}

std::string VideoEncoder::feed() const {
  std::array<char, 65536> buffer{};
  for (int number = first_; number <= last_; ++number) {
    for (std::error_code ignored; !all_written_ && !fs::exists(names_(number), ignored);) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    std::ifstream file(names_(number), std::ios::binary);
    while (file.read(buffer.data(), buffer.size()).gcount() > 0) {
      if (!ffmpeg_->send({buffer.data(), static_cast<std::size_t>(file.gcount())})) return "ffmpeg stopped early";
    }
    if (!file.eof()) return fmt::format("cannot read \"{}\"", names_(number).string());
  }
  return "";
}

void VideoEncoder::finish() {
  all_written_ = true;
  std::string fault = feeding_.get();
  if (const std::string complaint = ffmpeg_->wait(); !complaint.empty() && !fault.starts_with("cannot")) {
    fault = "ffmpeg failed: " + complaint;
  }
  if (fault.empty() && !fs::exists(unfinished_)) fault = "ffmpeg wrote nothing";
  if (!fault.empty()) throw Error(fmt::format("cannot write \"{}\": {}", video_.string(), fault));
  fs::rename(unfinished_, fs::weakly_canonical(video_));
  for (int number = first_; number <= last_; ++number) fs::remove(names_(number));
}

}  // namespace flambeau::cli
