#include "sound/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "flambeau/sound.hpp"
#include "os/descriptors.hpp"
#include "os/process.hpp"

namespace flambeau::sound {
namespace {

constexpr std::int64_t pair_bytes = channels * sizeof(std::int16_t);
constexpr std::int64_t most_seconds = std::int64_t{3600} * Sound::most_hours;

/// These hold their sound themselves. Others, such as playlists, would have ffmpeg open whatever they name.
constexpr const char* closed_formats =
    "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dsf,dts,eac3,flac,flv,libopenmpt,matroska,mov,mp3,mpc,mpc8,mpeg,mpegts,ogg,"
    "tta,w64,wav,wv";

/// Left alone, ffmpeg would make mono 3 dB quieter.
constexpr const char* to_stereo = "aformat=channel_layouts=mono|stereo,pan=stereo|FL=FL+FC|FR=FR+FC";

os::TemporaryFile decode(const std::filesystem::path& path) {
  const os::InputFile source(path);
  const std::optional<std::filesystem::path> program = os::find_program("ffmpeg");
  if (!program) source.refuse("sound is decoded by ffmpeg, and there is none in PATH");
  os::TemporaryFile decoded = os::temporary_file();
  if (!decoded) source.refuse("no temporary file can be made for its sound");

  os::Process ffmpeg(*program,
                     {"-nostdin",
                      "-loglevel",
                      "error",
                      "-protocol_whitelist",
                      "file",
                      "-format_whitelist",
                      closed_formats,
                      "-i",
                      "file:" + path.string(),
                      "-map",
                      "0:a:0",
                      "-t",
                      std::to_string(most_seconds + 1),
                      "-af",
                      to_stereo,
                      "-ar",
                      std::to_string(Sound::rate),
                      "-f",
                      sample_format,
                      "pipe:1"},
                     {.output = decoded.get()});
  const std::string complaint = ffmpeg.wait();
  // Like a player, it goes on past a damaged stretch.
  if (ffmpeg.has_succeeded()) return decoded;
  if (complaint.find("matches no streams") != std::string::npos) source.refuse("it has no sound");
  if (complaint.find("not on whitelist") != std::string::npos)
    source.refuse("it is not a file of sound, such as MP3, WAV, FLAC, Ogg or M4A");
  source.refuse("ffmpeg cannot decode it: " + complaint);
}

}  // namespace

Recording::Recording(const std::filesystem::path& path) : file_(decode(path).get(), path) {
  if (length() == 0) file_.refuse("it has no sound");
  if (length() > most_seconds * Sound::rate) file_.refuse(fmt::format("it lasts over {} hours", Sound::most_hours));
}

std::int64_t Recording::length() const { return static_cast<std::int64_t>(file_.size()) / pair_bytes; }

std::vector<std::int16_t> Recording::samples(std::int64_t first, int count) const {
  std::vector<std::int16_t> pairs(static_cast<std::size_t>(std::max(count, 0)) * channels);
  if (first >= length()) return pairs;
  const std::int64_t begin = std::max<std::int64_t>(first, 0), end = std::min(first + count, length());
  if (begin >= end) return pairs;
  const std::span bytes(reinterpret_cast<char*>(&pairs[(begin - first) * channels]), (end - begin) * pair_bytes);
  if (!file_.read_at(begin * pair_bytes, bytes)) file_.refuse("its decoded sound is cut short");
  return pairs;
}

}  // namespace flambeau::sound
