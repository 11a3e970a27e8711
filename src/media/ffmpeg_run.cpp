#include "media/ffmpeg_run.hpp"

#include <fmt/format.h>

#include <sstream>

#include "flambeau/error.hpp"

namespace flambeau::media {
namespace {

constexpr const char* sound_input = "pipe:3";

std::vector<std::string> command_line(const Footage& footage, const std::vector<std::string>& task) {
  std::vector<std::string> words{"-loglevel", "level+error", "-xerror"};
  const auto add = [&](const std::vector<std::string>& more) { words.insert(words.end(), more.begin(), more.end()); };
  add(footage.frames.form());
  add({"-framerate", fmt::format("{}", footage.fps), "-probesize", "32", "-i", "pipe:0"});
  if (footage.sound) {
    add(Soundtrack::form());
    add({"-probesize", "32", "-i", sound_input});
  }
  add(task);
  return words;
}

/// The first error among what it printed. Old releases exit with 0 after some, and encoders print notes of their own.
std::string first_error(const std::string& printed) {
  constexpr std::size_t longest = 400;
  std::istringstream lines(printed);
  for (std::string line; std::getline(lines, line);) {
    for (const std::string_view level : {"[error] ", "[fatal] "}) {
      if (const std::size_t at = line.find(level); at != std::string::npos)
        return line.erase(at, level.size()).substr(0, longest);
    }
  }
  return "";
}

}  // namespace

FfmpegRun::FfmpegRun(const std::filesystem::path& program, const Footage& footage, const std::vector<std::string>& task,
                     std::FILE* output)
    : footage_(footage),
      ffmpeg_(program, command_line(footage, task), {.output = output, .side_input = footage.sound ? sound_input : ""}),
      feeding_(std::async(std::launch::async, [this] { return feed_frames(); })) {
  if (footage.sound) sounding_ = std::async(std::launch::async, [this, &sound = *footage.sound] { feed_sound(sound); });
}

FfmpegRun::~FfmpegRun() {
  footage_.frames.close();
  ffmpeg_.kill();
}

bool FfmpegRun::feed_frames() {
  try {
    failed_ = !footage_.frames.feed([this](std::string_view bytes) { return ffmpeg_.send(bytes); });
  } catch (...) {
    failed_ = true;
    throw;
  }
  return !failed_;
}

void FfmpegRun::feed_sound(const Soundtrack& sound) const {
  try {
    sound.feed([this](std::string_view bytes) { return ffmpeg_.send_aside(bytes); }, footage_.fps);
  } catch (...) {
    ffmpeg_.end_side_input();
    throw;
  }
  ffmpeg_.end_side_input();
}

std::string FfmpegRun::wait() {
  try {
    const bool took_all = feeding_.get();
    const std::string complaint = ffmpeg_.wait(), error = first_error(ffmpeg_.printed());
    if (!error.empty() || !ffmpeg_.has_succeeded()) return "ffmpeg failed: " + (error.empty() ? complaint : error);
    if (sounding_.valid()) sounding_.get();
    return took_all ? "" : "ffmpeg stopped early";
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace flambeau::media
