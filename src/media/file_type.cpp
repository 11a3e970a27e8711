#include "media/file_type.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "format/text.hpp"
#include "media/exr.hpp"
#include "media/jpeg.hpp"
#include "media/png.hpp"
#include "os/destination.hpp"

namespace flambeau::media {
namespace {

constexpr std::string_view png_names[] = {"png"}, jpeg_names[] = {"jpg", "jpeg"}, exr_names[] = {"exr"};
constexpr Depth png_depths[] = {Depth::eight, Depth::sixteen}, jpeg_depths[] = {Depth::eight},
                exr_depths[] = {Depth::linear};

// The longest sides of PNG and OpenEXR keep a band within the 31 bits that count its bytes.
constexpr std::array types{
    FileType{"PNG", png_names, png_depths, /*has_alpha=*/true, /*can_stream=*/true, 1 << 27, start_png},
    FileType{"JPEG", jpeg_names, jpeg_depths, /*has_alpha=*/false, /*can_stream=*/true, 65500, start_jpeg},
    FileType{"OpenEXR", exr_names, exr_depths, /*has_alpha=*/true, /*can_stream=*/false, 1 << 22, start_exr}};

const FileType* type_called(const std::string& name) {
  for (const FileType& type : types) {
    if (std::ranges::count(type.extensions, format::lower_case(name)) > 0) return &type;
  }
  return nullptr;
}

std::string words_for(Depth depth) {
  switch (depth) {
    case Depth::eight: return "8-bit";
    case Depth::sixteen: return "16-bit";
    case Depth::linear: return "linear";
  }
  return "unknown";
}

}  // namespace

void FileType::check_format(const std::filesystem::path& path, PixelFormat format) const {
  if (std::ranges::count(depths, format.depth) == 0) {
    std::string held;
    for (const Depth depth : depths) held.append(held.empty() ? "" : " or ").append(words_for(depth));
    os::refuse_to_write(path,
                        std::string(name) + " holds " + held + " pixels, not " + words_for(format.depth) + " ones");
  }
  if (format.alpha && !has_alpha) {
    os::refuse_to_write(path, std::string(name) + " has no alpha channel; a transparent picture needs PNG or OpenEXR");
  }
}

void FileType::check_side(const std::filesystem::path& path, int pixels, const char* direction) const {
  if (pixels >= 1 && pixels <= longest_side) return;
  os::refuse_to_write(path, std::string(name) + " pictures are 1 to " + std::to_string(longest_side) + " pixels " +
                                direction + ", not " + std::to_string(pixels));
}

const FileType& file_type(const std::filesystem::path& path, const SaveOptions& options) {
  if (!options.type.empty()) {
    if (const FileType* type = type_called(options.type)) return *type;
    os::refuse_to_write(path, "\"" + options.type + "\" is not a type that is written; there are png, jpg and exr");
  }
  const std::string extension = path.extension().string();
  if (extension.empty() && os::find_destination(path).is_stream) return types.front();
  if (const FileType* type = type_called(extension.empty() ? "" : extension.substr(1))) return *type;
  os::refuse_to_write(path, (extension.empty() ? "it has no extension" : extension + " files are not written") +
                                "; the name must end in .png, .jpg or .exr");
}

const FileType& writable_type(const std::filesystem::path& path, const SaveOptions& options) {
  const bool is_stream = os::find_destination(path).is_stream;
  const FileType& type = file_type(path, options);
  if (is_stream && !type.can_stream) {
    os::refuse_to_write(path, std::string(type.name) + " needs an ordinary file, not a pipe or a device");
  }
  check_options(path, options);
  return type;
}

void check_options(const std::filesystem::path& path, const SaveOptions& options) {
  if (options.dpi != 0 && !(options.dpi >= 1 && options.dpi <= 65535)) {
    os::refuse_to_write(path, "the dpi must be from 1 to 65535");
  }
  if (options.jpeg_quality < 1 || options.jpeg_quality > 100) {
    os::refuse_to_write(path, "the JPEG quality must be from 1 to 100, not " + std::to_string(options.jpeg_quality));
  }
}

}  // namespace flambeau::media
