// libheif brings several video codecs with it, so it is loaded only when a picture needs it.

#include "palette/heif.hpp"

#include <fmt/format.h>

#include <cstring>
#include <memory>

#include "flambeau/error.hpp"
#include "flambeau/system.hpp"
#include "flame/limits.hpp"
#include "format/text.hpp"

namespace flambeau::palette {
namespace {

class Heif {
 public:
  /// A context, a handle or an image.
  using Object = std::unique_ptr<void, void (*)(void*)>;

  template <class Result, class... Arguments>
  Result call(const char* name, Arguments... arguments) const {
    return function<Result(Arguments...)>(name)(arguments...);
  }

  /// For a function that can fail.
  template <class... Arguments>
  void check(const char* name, Arguments... arguments) const {
    const auto status = call<Status>(name, arguments...);
    if (status.code != 0)
      throw Error(fmt::format("it cannot be read as HEIC or AVIF: {}", format::trim(status.message)));
  }

  Object own(void* object, const char* release) const { return {object, function<void(void*)>(release)}; }

 private:
  struct Status {
    int code, subcode;
    const char* message;
  };

  static os::SharedLibrary load() {
    try {
      return os::SharedLibrary("libheif.so.1");
    } catch (const Error&) {
      throw Error("HEIC and AVIF are read by libheif: install the package libheif1, or export the picture as a JPEG");
    }
  }

  template <class Function>
  Function* function(const char* name) const {
    if (auto* const found = library_.find<Function>(name)) return found;
    throw Error(fmt::format("the installed libheif lacks {}", name));
  }

  os::SharedLibrary library_ = load();
};

}  // namespace

Overview decode_heif(std::span<const std::uint8_t> file) {
  constexpr int rgb_space = 1, rgba_layout = 11, interleaved_channel = 10;
  constexpr const void* no_options = nullptr;
  const Heif heif;
  const Heif::Object context = heif.own(heif.call<void*>("heif_context_alloc"), "heif_context_free");
  heif.check("heif_context_read_from_memory_without_copy", context.get(), file.data(), file.size(), no_options);
  void* made = nullptr;
  heif.check("heif_context_get_primary_image_handle", context.get(), &made);
  const Heif::Object handle = heif.own(made, "heif_image_handle_release");
  check_pixel_count(heif.call<int>("heif_image_handle_get_width", handle.get()),
                    heif.call<int>("heif_image_handle_get_height", handle.get()), limits::image_pixels);
  heif.check("heif_decode_image", handle.get(), &made, rgb_space, rgba_layout, no_options);
  const Heif::Object image = heif.own(made, "heif_image_release");

  Overview picture{{heif.call<int>("heif_image_get_width", image.get(), interleaved_channel),
                    heif.call<int>("heif_image_get_height", image.get(), interleaved_channel)}};
  int stride = 0;
  const auto* const rows =
      heif.call<const std::uint8_t*>("heif_image_get_plane_readonly", image.get(), interleaved_channel, &stride);
  if (rows == nullptr) throw Error("libheif gave no pixels for it");
  const std::size_t width = picture.bitmap.width, height = picture.bitmap.height;
  picture.bitmap.pixels.resize(width * height);
  for (std::size_t y = 0; y < height; ++y)
    std::memcpy(&picture.bitmap.pixels[y * width], rows + y * stride, width * sizeof(std::uint32_t));

  picture.profile.resize(heif.call<std::size_t>("heif_image_handle_get_raw_color_profile_size", handle.get()));
  if (!picture.profile.empty())
    heif.check("heif_image_handle_get_raw_color_profile", handle.get(), picture.profile.data());
  return picture;
}

}  // namespace flambeau::palette
