#include "variations/shared/brushes.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

#include "variations/shared/seeded.hpp"

namespace flambeau::variations {
namespace {

/// A stroke is so many points, whose x and y are the halves of a word, as signed numbers of `stroke_unit`.
constexpr int stroke_bits = 16, stroke_points = 1 << stroke_bits;
constexpr double stroke_unit = 0x1p-15;
constexpr std::uint32_t no_ink = 0x80000000;

struct Dab {
  std::complex<double> to_image = 1;
  double down = 0, across = 0, wear = 0;
};

Dab varied_stroke(const Brushes::Recipe& recipe, MarsagliaRandom& random) {
  const double size = std::max(1 - recipe.shrink * random.unit(), 0.2), angle = recipe.turn * random.unit();
  const double down = recipe.shift * (0.5 - random.unit()), across = recipe.shift * (0.5 - random.unit());
  return {std::polar(1 / size, angle), down, across, recipe.wear * random.unit()};
}

void add_stroke(std::vector<std::uint32_t>& points, const Picture& image, const Dab& stroke,
                const Brushes::Recipe& recipe, MarsagliaRandom& random) {
  constexpr int finest = 512;
  const double widest = recipe.widest > 64 ? std::min(recipe.widest, finest) : finest;
  const double step = std::max(std::max(image.width(), image.height()) / widest, 1.0);
  const double width = std::ceil(image.width() / step), height = std::ceil(image.height() / step);
  const std::complex<double> middle(width / 2 - 0.5, height / 2 - 0.5);
  const auto holds = [&](std::complex<double> p) {
    return p.real() >= 0 && p.imag() >= 0 && p.real() <= width - 1 && p.imag() <= height - 1;
  };
  const auto ink_at = [&](std::complex<double> p) {
    const auto nearest = [&](double place, int count) {
      return std::min(static_cast<int>((place + 0.5) * step), count - 1);
    };
    const std::uint32_t pixel =
        image.pixels()[nearest(p.imag(), image.height()) * image.width() + nearest(p.real(), image.width())];
    const double level = (pixel >> 8 * recipe.channel & 255) / 255.0;
    return recipe.inverts ? 1 - level : level;
  };
  const auto half_word = [&](double place, double count) {
    return static_cast<std::uint32_t>(std::llround((place - count / 2) / std::max(width, height) / stroke_unit)) &
           0xffff;
  };
  // JWildfire has the two shifts crosswise.
  const std::complex<double> shift(std::round(stroke.across * height), std::round(stroke.down * width));

  std::vector<std::pair<double, std::uint32_t>> running;
  double weights = 0;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      const std::complex<double> shifted = std::complex<double>(column, row) + shift;
      if (!holds(shifted)) continue;
      const std::complex<double> source = middle + stroke.to_image * (shifted - middle);
      const double ink = ink_at(holds(source) ? source : std::complex<double>(1, 1));
      if (ink < recipe.threshold || (stroke.wear > 0 && random.unit() < stroke.wear)) continue;
      const double weight = std::clamp(ink * ink + recipe.threshold, 1e-6, 1.0);
      weights += weight;
      running.emplace_back(weight, half_word(column, width) << 16 | half_word(row, height));
    }
  }
  // JWildfire counts each pixel a whole number of times, which is coarse for a large brush.
  const double counts = std::max(64000.0, 2.0 * static_cast<double>(running.size()));
  double total = 0;
  for (auto& [share, point] : running) share = total += std::max(std::round(counts * share / weights), 1.0);
  if (running.size() < 2) running = {{total, no_ink}};
  auto next = running.begin();
  for (int i = 0; i < stroke_points; ++i) {
    while (next->first < total * (i + 0.5) / stroke_points) ++next;
    points.push_back(next->second);
  }
}

std::vector<std::uint32_t> stroke_table(const std::vector<Picture>& images, const Brushes::Recipe& recipe) {
  MarsagliaRandom random(recipe.seed);
  const int others = static_cast<int>(images.size()) - 1, each = std::max(recipe.last_stroke / (others + 1), 1);
  std::vector<std::uint32_t> points;
  for (const Picture& image : images) {
    const int varied = &image == images.data() ? recipe.last_stroke - each * others : each;
    for (int i = 0; i <= varied && std::ssize(points) / stroke_points <= recipe.last_stroke; ++i)
      add_stroke(points, image, i == 0 ? Dab{} : varied_stroke(recipe, random), recipe, random);
  }
  return points;
}

}  // namespace

Brushes::Brushes(const std::vector<Picture>& images, const Recipe& recipe) : points_(stroke_table(images, recipe)) {}

Brushes::Sample Brushes::draw(Int stroke) const {
  const Int word = points_[stroke << stroke_bits | shift_right_unsigned(random_bits(), 32 - stroke_bits)];
  return {stroke_unit * Vec2{to_real(word >> 16), to_real((word << 16) >> 16)}, word != Int(no_ink)};
}

}  // namespace flambeau::variations
