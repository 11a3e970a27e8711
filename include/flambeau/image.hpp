#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace flambeau {

enum class Depth : std::uint8_t {
  eight,    ///< sRGB in bytes. Colours are not multiplied by alpha.
  sixteen,  ///< The same in 16-bit words.
  linear,   ///< Linear light in floats, which may pass 1. Colours are multiplied by alpha.
};

struct PixelFormat {
  Depth depth = Depth::eight;
  bool alpha = false;

  std::size_t channels() const { return alpha ? 4 : 3; }
  std::size_t bytes() const { return channels() << static_cast<int>(depth); }
  bool operator==(const PixelFormat&) const = default;
};

/// Rows of red, green, blue and perhaps alpha, from the top, in the machine's byte order.
struct Image {
  int width = 0, height = 0;
  std::vector<std::uint8_t> pixels{};
  std::map<std::string, std::string> text{};  ///< Metadata in UTF-8, by keys of 1 to 79 ASCII characters.
  PixelFormat format{};
  bool operator==(const Image&) const = default;
};

struct SaveOptions {
  /// "png", "jpg" or "exr". Empty goes by the extension; a stream without one takes PNG.
  std::string type{};
  double dpi = 0;         ///< From 1 to 65535; 0 records none.
  int jpeg_quality = 95;  ///< From 1 to 100.
  bool half = true;       ///< OpenEXR in 16-bit floats rather than 32.
  int threads = 0;        ///< 0 means all.
};

/// The depths that this kind of file holds, the usual one first: PNG eight and sixteen, JPEG eight, OpenEXR linear.
/// Throws an Error if it is not a kind that is written.
std::vector<Depth> depths_of(const std::filesystem::path& path, const SaveOptions& options = {});

/// Throws the Error that `save` would: a file that cannot hold such pixels, or a place that cannot be written.
void check_savable(const std::filesystem::path& path, PixelFormat format = {}, const SaveOptions& options = {},
                   int width = 1, int height = 1);

/// Writes a picture strip by strip. It is renamed into place with its last row; until then an existing file is whole.
class ImageWriter {
 public:
  /// `height` is the whole picture's. Its width, format and text are the first strip's.
  ImageWriter(const std::filesystem::path& path, int height, const SaveOptions& options = {});
  ImageWriter(ImageWriter&&) noexcept;
  ImageWriter& operator=(ImageWriter&&) noexcept;
  ~ImageWriter();

  /// A strip that does not fit is refused and changes nothing. After any other Error the picture is given up.
  void write(const Image& strip);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The same in one strip.
void save(const Image& image, const std::filesystem::path& path, const SaveOptions& options = {});

/// The bytes that `save` would write. Without a `type` they are a PNG's.
std::string encode(const Image& image, const SaveOptions& options = {});

}  // namespace flambeau
