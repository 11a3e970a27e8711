#include "codec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>

#include "flambeau/error.hpp"

namespace flambeau::cli {
namespace {

struct Encoding {
  std::string_view extension;
  int bits;
  bool alpha;
  std::string_view pixels;  ///< ffmpeg's name for them; empty for a palette.
  std::string_view arguments;
};

constexpr std::string_view h264 = "-c:v libx264 -crf 16 -movflags +faststart";
constexpr std::string_view vp9 = "-c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 -cpu-used 2";
constexpr std::string_view gif = "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer -loop 0";

/// The first that fits is taken.
constexpr std::array<Encoding, 9> encodings{{
    {".mp4", 8, false, "yuv420p", h264},
    {".mp4", 10, false, "yuv420p10le", h264},
    {".webm", 8, false, "yuv420p", vp9},
    {".webm", 10, false, "yuv420p10le", vp9},
    {".webm", 8, true, "yuva420p", vp9},
    {".mov", 10, false, "yuv422p10le", "-c:v prores_ks -profile:v hq"},
    {".mov", 10, true, "yuva444p10le", "-c:v prores_ks -profile:v 4444"},
    {".gif", 8, false, "", gif},
    {".gif", 8, true, "", gif},
}};

}  // namespace

std::string lower_extension(const std::filesystem::path& path) {
  std::string text = path.extension().string();
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

bool is_video(const std::filesystem::path& path) {
  return std::ranges::find(encodings, lower_extension(path), &Encoding::extension) != encodings.end();
}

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
  if (found->arguments == h264 && (width % 2 != 0 || height % 2 != 0)) {
    throw Error(fmt::format("cannot write \"{}\" at {}x{}: H.264 needs even sides, such as {}x{}", video.string(),
                            width, height, width + width % 2, height + height % 2));
  }
  frames = {found->bits > 8 ? Depth::sixteen : Depth::eight, alpha};
  // Delays are in hundredths of a second, and players take 1 for 10.
  if (found->arguments == gif) most_fps = 50;

  std::string line(found->arguments);
  if (!found->pixels.empty()) {
    // Left alone, ffmpeg would convert by the matrix of standard definition, and players would assume the other.
    line += fmt::format(
        " -vf scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int+bicubic,format={}"
        " -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv",
        found->pixels);
  }
  std::istringstream words(line);
  for (std::string word; words >> word;) arguments.push_back(word);
}

}  // namespace flambeau::cli
