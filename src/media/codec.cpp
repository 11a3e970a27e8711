#include "media/codec.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "flambeau/error.hpp"
#include "flambeau/movie.hpp"
#include "format/text.hpp"

namespace flambeau::media {
namespace {

/// A kind of file with one codec. The first of a kind is its usual one.
struct Pairing {
  std::string_view extension, codec, arguments;
};

constexpr auto pairings = std::to_array<Pairing>({
    {".mp4", "h264", "-movflags +faststart"},
    // Apple's players refuse ffmpeg's own tag.
    {".mp4", "hevc", "-movflags +faststart -tag:v hvc1"},
    {".mp4", "av1", "-movflags +faststart"},
    {".webm", "vp9", ""},
    {".webm", "av1", ""},
    {".mov", "prores", ""},
    {".mov", "h264", ""},
    {".mov", "hevc", "-tag:v hvc1"},
    {".gif", "gif", "-loop 0"},
});

struct Encoding {
  std::string_view codec;
  int bits;
  bool alpha;
  std::string_view pixels;  ///< ffmpeg's name for them; empty for a palette.
  std::string_view encoder;
  std::string_view arguments;
  int even_from = 0;  ///< Above 0, the sides must be even and at least this.
};

// It has no constant quality, so the rate is set out of reach and the quantiser is held.
constexpr std::string_view openh264 = "-b:v 200M -qmin 16 -qmax 18 -coder cabac -profile:v high";
// With the usual preset it cannot keep up with a GPU, and a flame's grain comes out hardly smaller.
constexpr std::string_view x264 = "-crf 15 -preset veryfast";
constexpr std::string_view x265 = "-crf 18 -x265-params log-level=error";
// In a narrower picture than 64, it would write past the rows of its tree, and now and then crash.
constexpr std::string_view narrow_x265 = "-crf 18 -x265-params log-level=error:cutree=0";
constexpr std::string_view svt = "-crf 22 -preset 8", aom = "-crf 22 -b:v 0 -row-mt 1 -cpu-used 6";
constexpr std::string_view vp9 = "-crf 24 -b:v 0 -row-mt 1 -cpu-used 2";
// ffmpeg 4 drops the frames that the alpha's encoder still holds at the end.
constexpr std::string_view vp9_without_lag = "-crf 24 -b:v 0 -row-mt 1 -cpu-used 2 -lag-in-frames 0";
constexpr std::string_view gif = "-filter_complex paletteuse=dither=bayer";

/// The first that fits, and that ffmpeg has, is taken.
constexpr auto encodings = std::to_array<Encoding>({
    {"h264", 8, false, "yuv420p", "libx264", x264, 2},
    {"h264", 8, false, "yuv420p", "libopenh264", openh264, 2},
    {"h264", 10, false, "yuv420p10le", "libx264", x264, 2},
    {"hevc", 8, false, "yuv420p", "libx265", x265, 16},
    {"hevc", 10, false, "yuv420p10le", "libx265", x265, 16},
    {"av1", 8, false, "yuv420p", "libsvtav1", svt, 64},
    {"av1", 8, false, "yuv420p", "libaom-av1", aom},
    {"av1", 10, false, "yuv420p10le", "libsvtav1", svt, 64},
    {"av1", 10, false, "yuv420p10le", "libaom-av1", aom},
    {"vp9", 8, false, "yuv420p", "libvpx-vp9", vp9},
    {"vp9", 10, false, "yuv420p10le", "libvpx-vp9", vp9},
    {"vp9", 8, true, "yuva420p", "libvpx-vp9", vp9_without_lag},
    {"prores", 10, false, "yuv422p10le", "prores_ks", "-profile:v hq"},
    {"prores", 10, true, "yuva444p10le", "prores_ks", "-profile:v 4444"},
    {"gif", 8, false, "", "gif", gif},
    {"gif", 8, true, "", "gif", gif},
});

struct SoundEncoding {
  std::string_view extension, encoder, arguments;
};

/// ffmpeg notes each encoder's delay in the file, and players skip it.
constexpr auto sound_encodings = std::to_array<SoundEncoding>({
    {".mp4", "aac", "-b:a 320k"},
    {".webm", "libopus", "-b:a 192k"},
    {".webm", "libvorbis", "-q:a 7"},
    {".mov", "pcm_s16le", ""},
});

Codec::Encoder encoder_with(std::string_view name, const std::string& line) {
  const std::vector<std::string_view> words = format::split_words(line);
  return {std::string(name), {words.begin(), words.end()}};
}

Codec::Encoder encoder_of(const Encoding& encoding, const Pairing& pairing, int width) {
  const std::string_view arguments = encoding.arguments == x265 && width < 64 ? narrow_x265 : encoding.arguments;
  std::string line = fmt::format("-c:v {} {} {}", encoding.encoder, arguments, pairing.arguments);
  if (!encoding.pixels.empty()) {
    // Left alone, ffmpeg would convert by the matrix of standard definition, and players would assume the other.
    // The stream and its frames are both tagged, since ProRes copies a frame's tags.
    line += fmt::format(
        " -vf scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int+bicubic,format={},"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
        " -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv",
        encoding.pixels);
  }
  return encoder_with(encoding.encoder, line);
}

const Pairing& pairing_for(const std::filesystem::path& video, std::string_view name) {
  const std::string extension = lower_extension(video), typed = format::lower_case(name);
  const std::string codec = typed == "h265" ? "hevc" : typed;
  for (const Pairing& pairing : pairings) {
    if (pairing.extension == extension && (codec.empty() || pairing.codec == codec)) return pairing;
  }
  throw Error(fmt::format("cannot write \"{}\" with the codec \"{:.40}\": {} takes {}", video.string(), name, extension,
                          fmt::join(codecs_for(video), ", ")));
}

}  // namespace

std::string lower_extension(const std::filesystem::path& path) { return format::lower_case(path.extension().string()); }

Codec::Codec(const std::filesystem::path& video, int width, int height, int bits, bool alpha, std::string_view name) {
  const Pairing& pairing = pairing_for(video, name);
  const auto* const found = std::ranges::find_if(encodings, [&](const Encoding& encoding) {
    return encoding.codec == pairing.codec && (bits == 0 || encoding.bits == bits) && encoding.alpha == alpha;
  });
  if (found == encodings.end()) {
    throw Error(fmt::format("cannot write \"{}\"{}{}: {}", video.string(),
                            bits > 0 ? fmt::format(" at {} bits", bits) : "", alpha ? " with alpha" : "",
                            name.empty() ? ".mp4 and .webm hold 8 or 10 bits, .mov 10 and .gif 8; .mov, .gif and 8-bit "
                                           ".webm can be transparent"
                                         : "prores holds 10 bits, gif 8 and the other codecs either; prores, gif and "
                                           "8-bit vp9 can be transparent"));
  }
  for (const Encoding& encoding : encodings) {
    const bool takes_size =
        encoding.even_from == 0 || (width % 2 == 0 && height % 2 == 0 && std::min(width, height) >= encoding.even_from);
    if (encoding.codec == found->codec && encoding.bits == found->bits && encoding.alpha == alpha && takes_size)
      encoders.push_back(encoder_of(encoding, pairing, width));
  }
  if (encoders.empty()) {
    const auto fitted = [&](int side) { return std::max(side + side % 2, found->even_from); };
    throw Error(fmt::format("cannot write \"{}\" at {}x{}: {}, such as {}x{}", video.string(), width, height,
                            found->codec == "h264" ? "H.264 needs even sides" : "HEVC needs even sides of 16 or more",
                            fitted(width), fitted(height)));
  }
  for (const auto& [extension, encoder, arguments] : sound_encodings) {
    if (extension == pairing.extension)
      sound_encoders.push_back(encoder_with(encoder, fmt::format("-c:a {} {}", encoder, arguments)));
  }
  frames = {found->bits > 8 ? Depth::sixteen : Depth::eight, alpha};
  has_palette = found->pixels.empty();
  // Delays are in hundredths of a second, and players take 1 for 10.
  if (pairing.extension == ".gif") most_fps = 50;
}

}  // namespace flambeau::media

std::vector<std::string> flambeau::codecs_for(const std::filesystem::path& path) {
  std::vector<std::string> names;
  for (const media::Pairing& pairing : media::pairings) {
    if (pairing.extension == media::lower_extension(path)) names.emplace_back(pairing.codec);
  }
  return names;
}

bool flambeau::is_video(const std::filesystem::path& path) { return !codecs_for(path).empty(); }
