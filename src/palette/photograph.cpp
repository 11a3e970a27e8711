#include "palette/photograph.hpp"

#include <fmt/format.h>
#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "flambeau/error.hpp"
#include "flame/overview.hpp"
#include "palette/heif.hpp"

namespace flambeau::palette {
namespace {

using namespace std::string_view_literals;

enum class Decoder : std::uint8_t { own, heif, none };

struct PictureKind {
  std::size_t offset;
  std::string_view sign, name;
  Decoder decoder = Decoder::none;
};

/// The first that fits counts.
constexpr auto picture_kinds = std::to_array<PictureKind>({{0, "\xFF\xD8", "JPEG", Decoder::own},
                                                           {0, "\x89PNG", "PNG", Decoder::own},
                                                           {4, "ftypcrx", "a camera's raw file"},
                                                           {4, "ftyp", "HEIC", Decoder::heif},
                                                           {0, "II*\0"sv, "a TIFF or a camera's raw file"},
                                                           {0, "MM\0*"sv, "a TIFF or a camera's raw file"},
                                                           {0, "IIRO", "a camera's raw file"},
                                                           {0, "IIU\0"sv, "a camera's raw file"},
                                                           {0, "FUJIFILM", "a camera's raw file"},
                                                           {8, "WEBPVP8", "a WebP"},
                                                           {0, "GIF87a", "a GIF"},
                                                           {0, "GIF89a", "a GIF"},
                                                           {0, "v/1\x01", "an OpenEXR picture"}});

const PictureKind* kind_of(std::string_view start) {
  for (const PictureKind& kind : picture_kinds) {
    if (start.substr(std::min(kind.offset, start.size())).starts_with(kind.sign)) return &kind;
  }
  return nullptr;
}

/// As in any viewer, a profile that cannot be used is left out.
void convert_to_srgb(std::vector<std::uint32_t>& pixels, const Bytes& profile) {
  if (profile.empty()) return;
  using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
  const Profile own(cmsOpenProfileFromMem(profile.data(), profile.size()), cmsCloseProfile);
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  if (!own) return;
  const std::unique_ptr<void, decltype(&cmsDeleteTransform)> transform(
      cmsCreateTransform(own.get(), TYPE_RGBA_8, srgb.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL, 0), cmsDeleteTransform);
  if (transform) cmsDoTransform(transform.get(), pixels.data(), pixels.data(), pixels.size());
}

}  // namespace

bool starts_as_picture(std::string_view start) { return kind_of(start) != nullptr; }

std::vector<std::uint32_t> sample_photograph(std::string_view content) {
  const PictureKind* const kind = kind_of(content);
  if (kind == nullptr) throw Error("it is not a JPEG, PNG, HEIC or AVIF picture");
  if (kind->decoder == Decoder::none) throw Error(fmt::format("it is {}; export it as a JPEG or a PNG", kind->name));
  const std::span file(reinterpret_cast<const std::uint8_t*>(content.data()), content.size());
  const Overview picture = kind->decoder == Decoder::heif ? decode_heif(file) : decode_overview(file);

  const std::vector<std::uint32_t>& all = picture.bitmap.pixels;
  constexpr std::size_t most = 1U << 18U;
  // Steps of the golden ratio fall in with no pattern of rows or columns.
  constexpr double golden = 0.6180339887498949;
  std::vector<std::uint32_t> pixels(std::min(all.size(), most));
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const double share = std::fmod(static_cast<double>(i) * golden, 1.0);
    pixels[i] = all[all.size() <= most ? i : static_cast<std::size_t>(share * static_cast<double>(all.size()))];
  }
  convert_to_srgb(pixels, picture.profile);
  return pixels;
}

}  // namespace flambeau::palette
