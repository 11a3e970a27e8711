#include "pixels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

namespace flambeau::cli::flam3 {
namespace {

template <class Channel>
void copy_colors(const Image& from, std::uint8_t* to) {
  constexpr std::size_t size = 3 * sizeof(Channel);
  const std::uint8_t* const end = from.pixels.data() + from.pixels.size();
  for (const std::uint8_t* pixel = from.pixels.data(); pixel != end; pixel += size, to += size + sizeof(Channel)) {
    std::memcpy(to, pixel, size);
  }
}

template <class Channel>
void paint(std::uint8_t* pixel, const Color& color) {
  const auto level = [](double value) {
    return static_cast<Channel>(std::lround(std::clamp(value, 0.0, 1.0) * std::numeric_limits<Channel>::max()));
  };
  const std::array levels{level(color.r), level(color.g), level(color.b)};
  std::memcpy(pixel, levels.data(), sizeof levels);
}

}  // namespace

void add_alpha(Image& image) {
  if (image.format.alpha) return;
  std::vector<std::uint8_t> pixels(image.pixels.size() / 3 * 4, 0xFF);
  (image.format.depth == Depth::eight ? copy_colors<std::uint8_t> : copy_colors<std::uint16_t>)(image, pixels.data());
  image.pixels = std::move(pixels);
  image.format.alpha = true;
}

void paint_palette(Image& image, const std::vector<Color>& colors) {
  const auto set = image.format.depth == Depth::eight ? paint<std::uint8_t> : paint<std::uint16_t>;
  const std::size_t width = image.width, count = width * std::min(image.height, 100);
  for (std::size_t i = 0; i < count; ++i) {
    set(&image.pixels[i * image.format.bytes()], colors[i % width * colors.size() / width]);
  }
}

void interlace(Image& image, const Image& odd) {
  const std::size_t row = image.width * image.format.bytes();
  for (std::size_t start = row; start < image.pixels.size(); start += 2 * row) {
    std::memcpy(&image.pixels[start], &odd.pixels[start], row);
  }
}

}  // namespace flambeau::cli::flam3
