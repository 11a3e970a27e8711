#include "media/video.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "flambeau/error.hpp"
#include "flambeau/output.hpp"
#include "media/spherical.hpp"
#include "os/destination.hpp"

namespace flambeau::media {

namespace fs = std::filesystem;

namespace {

/// The options for the best encoders that this ffmpeg has.
std::vector<std::string> choose_encoders(const fs::path& ffmpeg, const fs::path& video, const Codec& codec,
                                         bool has_sound) {
  os::Process lister(ffmpeg, {"-hide_banner", "-encoders"});
  lister.wait();
  const std::string list = lister.printed();
  const auto best_of = [&](const std::vector<Codec::Encoder>& encoders) {
    // One that cannot list them will say what is wrong when it is given frames.
    if (list.find("Encoders:") == std::string::npos) return encoders.front().arguments;
    std::string names;
    for (const Codec::Encoder& encoder : encoders) {
      if (list.find(' ' + encoder.name + ' ') != std::string::npos) return encoder.arguments;
      names += (names.empty() ? "" : " or ") + encoder.name;
    }
    throw Error(fmt::format("cannot write \"{}\": {} was built without {}; write {}, or install another ffmpeg",
                            video.string(), ffmpeg.string(), names,
                            lower_extension(video) == ".webm" ? ".mov" : ".webm"));
  };
  std::vector<std::string> arguments = best_of(codec.encoders);
  if (has_sound && !codec.sound_encoders.empty())
    std::ranges::copy(best_of(codec.sound_encoders), std::back_inserter(arguments));
  return arguments;
}

}  // namespace

fs::path frames_folder(const fs::path& video) {
  // Beside what a link leads to, so that the video can be renamed into place.
  return (fs::is_symlink(video) ? fs::weakly_canonical(video) : video).string() + ".frames";
}

FrameNames frames_of(const fs::path& video) { return FrameNames(frames_folder(video) / "%05d.png"); }

fs::path ffmpeg_for(const fs::path& video, const Codec& codec, double fps, bool has_sound) {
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
  choose_encoders(*program, video, codec, has_sound);
  return *program;
}

VideoEncoder::VideoEncoder(const fs::path& video, const Codec& codec, Footage footage)
    : video_(video),
      unfinished_(frames_folder(video) / ("unfinished" + video.extension().string())),
      palette_(codec.has_palette ? frames_folder(video) / "unfinished.palette" : fs::path()),
      program_(ffmpeg_for(video, codec, footage.fps, footage.sound.has_value())),
      encoding_(choose_encoders(program_, video, codec, footage.sound.has_value())),
      is_spherical_(codec.is_spherical),
      footage_(std::move(footage)) {
  if (codec.sound_encoders.empty()) footage_.sound.reset();
  const fs::path folder = unfinished_.parent_path();
  std::error_code error;
  fs::create_directory(folder, error);
  if (error) throw Error(fmt::format("cannot make the folder \"{}\": {}", folder.string(), error.message()));
  // What an interrupted job left is of no use, and its ffmpeg may still be writing to it.
  remove_unfinished();

  if (is_spherical_) std::ranges::copy(room_for_spherical_tags(video), std::back_inserter(encoding_));
  encoding_.insert(encoding_.end(), {"-y", "file:" + unfinished_.string()});
  if (palette_.empty()) {
    ffmpeg_.emplace(program_, footage_, encoding_);
  } else {
    // In one pass, ffmpeg would keep every frame in memory until it knew the palette.
    const std::string palette = "file:" + palette_.string();
    encoding_.insert(encoding_.begin(), {"-f", "image2pipe", "-c:v", "png", "-i", palette});
    ffmpeg_.emplace(program_, footage_,
                    std::vector<std::string>{"-vf", "palettegen", "-f", "image2pipe", "-c:v", "png", "-y", palette});
  }
}

VideoEncoder::~VideoEncoder() {
  ffmpeg_.reset();
  remove_unfinished();
  footage_.frames.clear_away();
  // Only if it is empty.
  std::error_code ignored;
  fs::remove(unfinished_.parent_path(), ignored);
}

void VideoEncoder::remove_unfinished() const {
  std::error_code ignored;
  fs::remove(unfinished_, ignored);
  fs::remove(palette_, ignored);
}

void VideoEncoder::wait_for(const fs::path& result) {
  std::string fault = ffmpeg_->wait();
  if (fault.empty() && !fs::exists(result)) fault = "ffmpeg wrote nothing";
  if (!fault.empty()) throw Error(fmt::format("cannot write \"{}\": {}", video_.string(), fault));
}

void VideoEncoder::finish() {
  footage_.frames.close();
  if (!palette_.empty()) {
    wait_for(palette_);
    ffmpeg_.emplace(program_, footage_, encoding_);
  }
  wait_for(unfinished_);
  if (is_spherical_) tag_as_spherical(unfinished_);
  if (!os::replace_with(unfinished_, fs::weakly_canonical(video_))) os::refuse_to_write(video_);
}

}  // namespace flambeau::media
