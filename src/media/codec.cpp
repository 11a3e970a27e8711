#include "media/codec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "flambeau/error.hpp"
#include "flambeau/movie.hpp"
#include "format/text.hpp"

namespace flambeau::media {
namespace {

struct Encoding {
  std::string_view extension;
  int bits;
  bool alpha;
  std::string_view pixels;  ///< ffmpeg's name for them; empty for a palette.
  std::string_view encoder;
  std::string_view arguments;
};

constexpr std::string_view x264 = "-crf 16 -movflags +faststart";
// It has no constant quality, so the rate is set out of reach and the quantiser is held.
constexpr std::string_view openh264 = "-b:v 200M -qmin 16 -qmax 18 -coder cabac -profile:v high -movflags +faststart";
constexpr std::string_view vp9 = "-crf 24 -b:v 0 -row-mt 1 -cpu-used 2";
// ffmpeg 4 drops the frames that the alpha's encoder still holds at the end.
constexpr std::string_view vp9_without_lag = "-crf 24 -b:v 0 -row-mt 1 -cpu-used 2 -lag-in-frames 0";
constexpr std::string_view gif = "-filter_complex paletteuse=dither=bayer -loop 0";

/// The first that fits, and that ffmpeg has, is taken.
constexpr std::array<Encoding, 10> encodings{{
    {".mp4", 8, false, "yuv420p", "libx264", x264},
    {".mp4", 8, false, "yuv420p", "libopenh264", openh264},
    {".mp4", 10, false, "yuv420p10le", "libx264", x264},
    {".webm", 8, false, "yuv420p", "libvpx-vp9", vp9},
    {".webm", 10, false, "yuv420p10le", "libvpx-vp9", vp9},
    {".webm", 8, true, "yuva420p", "libvpx-vp9", vp9_without_lag},
    {".mov", 10, false, "yuv422p10le", "prores_ks", "-profile:v hq"},
    {".mov", 10, true, "yuva444p10le", "prores_ks", "-profile:v 4444"},
    {".gif", 8, false, "", "gif", gif},
    {".gif", 8, true, "", "gif", gif},
}};

Codec::Encoder encoder_of(const Encoding& encoding) {
  std::string line = fmt::format("-c:v {} {}", encoding.encoder, encoding.arguments);
  if (!encoding.pixels.empty()) {
    // Left alone, ffmpeg would convert by the matrix of standard definition, and players would assume the other.
    // The stream and its frames are both tagged, since ProRes copies a frame's tags.
    line += fmt::format(
        " -vf scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int+bicubic,format={},"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
        " -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv",
        encoding.pixels);
  }
  Codec::Encoder encoder{std::string(encoding.encoder), {}};
  std::istringstream words(line);
  for (std::string word; words >> word;) encoder.arguments.push_back(word);
  return encoder;
}

}  // namespace

std::string lower_extension(const std::filesystem::path& path) { return format::lower_case(path.extension().string()); }

Codec::Codec(const std::filesystem::path& video, int width, int height, int bits, bool alpha) {
  const std::string extension = lower_extension(video);
  const auto* const found = std::ranges::find_if(encodings, [&](const Encoding& encoding) {
    return encoding.extension == extension && (bits == 0 || encoding.bits == bits) && encoding.alpha == alpha;
  });
  if (found == encodings.end()) {
    throw Error(
        fmt::format("cannot write \"{}\"{}{}: .mp4 and .webm hold 8 or 10 bits, .mov 10 and .gif 8; .mov, .gif "
                    "and 8-bit .webm can be transparent",
                    video.string(), bits > 0 ? fmt::format(" at {} bits", bits) : "", alpha ? " with alpha" : ""));
  }
  if (extension == ".mp4" && (width % 2 != 0 || height % 2 != 0)) {
    throw Error(fmt::format("cannot write \"{}\" at {}x{}: H.264 needs even sides, such as {}x{}", video.string(),
                            width, height, width + width % 2, height + height % 2));
  }
  frames = {found->bits > 8 ? Depth::sixteen : Depth::eight, alpha};
  has_palette = found->pixels.empty();
  // Delays are in hundredths of a second, and players take 1 for 10.
  if (extension == ".gif") most_fps = 50;
  for (const Encoding& encoding : encodings) {
    if (encoding.extension == extension && encoding.bits == found->bits && encoding.alpha == alpha) {
      encoders.push_back(encoder_of(encoding));
    }
  }
}

}  // namespace flambeau::media

bool flambeau::is_video(const std::filesystem::path& path) {
  return std::ranges::count(media::encodings, media::lower_extension(path), &media::Encoding::extension) > 0;
}
