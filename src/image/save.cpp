#include <strings.h>

#include <algorithm>
#include <string>

#include "base/parallel.hpp"
#include "flambeau/image.hpp"
#include "flambeau/output.hpp"
#include "image/destination.hpp"
#include "image/png.hpp"
#include "image/png_filter.hpp"

namespace flambeau {
namespace {

void check_shape(const Image& picture, const std::filesystem::path& path) {
  constexpr int widest = 1 << 28;  // A row must fit a PNG chunk.
  const std::string size = std::to_string(picture.width) + "x" + std::to_string(picture.height);
  if (picture.width < 1 || picture.height < 1 || picture.width > widest) {
    image::refuse_to_write(path, "an image cannot be " + size);
  }
  for (const auto& [key, text] : picture.text) {
    const bool printable = std::ranges::all_of(key, [](char c) { return c >= ' ' && c <= '~'; });
    if (key.empty() || key.size() > 79 || !printable)
      image::refuse_to_write(path, "\"" + key + "\" cannot be a key of its text");
  }
  const std::size_t needed = image::pixel_bytes * picture.width * picture.height;
  if (picture.pixels.size() != needed) {
    image::refuse_to_write(path, "a " + size + " image needs " + std::to_string(needed) + " bytes, not " +
                                     std::to_string(picture.pixels.size()));
  }
}

}  // namespace

void check_savable(const std::filesystem::path& path, PixelFormat format, const SaveOptions&) {
  if (format != PixelFormat{}) image::refuse_to_write(path, "only 8-bit RGB is written");
  const bool is_stream = image::find_destination(path).is_stream;
  const std::string extension = path.extension();
  if (strcasecmp(extension.c_str(), ".png") == 0 || (is_stream && extension.empty())) return;
  image::refuse_to_write(path, (extension.empty() ? "it has no extension" : extension + " files are not written") +
                                   "; the name must end in .png");
}

void save(const Image& image, const std::filesystem::path& path, const SaveOptions& options) {
  check_shape(image, path);
  check_savable(path, image.format, options);
  const std::vector<std::string> pieces = image::encode_png(image, thread_count(options.threads));
  write_file(path, std::vector<std::string_view>(pieces.begin(), pieces.end()));
}

}  // namespace flambeau
