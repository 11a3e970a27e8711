// A picture's main colours are found by k-means in Oklab, lit for a dark ground, and joined by the shortest path.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>

#include "flambeau/error.hpp"
#include "flambeau/palette.hpp"
#include "flame/color.hpp"
#include "format/colors.hpp"
#include "format/disk.hpp"
#include "palette/entries.hpp"
#include "palette/oklab.hpp"
#include "palette/photograph.hpp"

namespace flambeau::palette {
namespace {

struct Shade {
  Oklab color;
  double weight = 0;

  void take_in(const Oklab& other, double its_weight) {
    weight += its_weight;
    color = blend(color, other, its_weight / weight);
  }
};

/// Squared. Hue counts for more than lightness, most of which a flame gets from its density.
double unlikeness(const Oklab& a, const Oklab& b) {
  return std::pow(a.lightness - b.lightness, 2) + 9 * std::norm(a.tint - b.tint);
}

/// One for each cell of the colour cube that has pixels. Its weight is how much it is noticed, which is more by its
/// colourfulness than by its area, and little if it is in shadow.
std::vector<Shade> shades_of(const std::vector<std::uint32_t>& pixels) {
  struct Cell {
    double red = 0, green = 0, blue = 0, cover = 0;
  };
  std::vector<Cell> cells(1U << 15U);
  for (const std::uint32_t pixel : pixels) {
    const std::uint32_t red = pixel & 255U, green = pixel >> 8U & 255U, blue = pixel >> 16U & 255U;
    const double cover = (pixel >> 24U) / 255.0;
    Cell& cell = cells[red >> 3U << 10U | green >> 3U << 5U | blue >> 3U];
    cell = {cell.red + cover * red, cell.green + cover * green, cell.blue + cover * blue, cell.cover + cover};
  }
  std::vector<Shade> shades;
  for (const auto& [red, green, blue, cover] : cells) {
    if (cover == 0) continue;
    const Oklab color = to_oklab(format::from_bytes(red / cover, green / cover, blue / cover));
    const double lit = std::clamp((color.lightness - 0.1) / 0.3, 0.05, 1.0);
    shades.push_back({color, std::pow(cover, 0.7) * (0.02 + std::abs(color.tint)) * lit * lit});
  }
  if (shades.empty()) throw Error("it is wholly transparent");
  return shades;
}

std::size_t nearest_of(const std::vector<Oklab>& centres, const Oklab& color) {
  const auto distance = [&](const Oklab& centre) { return unlikeness(centre, color); };
  return std::ranges::min_element(centres, {}, distance) - centres.begin();
}

/// Moves each centre to the mean of the shades that are nearest to it. A mean of many hues is dull, so `vividly` lets
/// the colourful ones count for more.
void recentre(std::vector<Oklab>& centres, const std::vector<Shade>& shades, bool vividly) {
  std::vector<Shade> means(centres.size());
  for (const auto& [color, weight] : shades)
    means[nearest_of(centres, color)].take_in(color, weight * (vividly ? 1e-4 + std::norm(color.tint) : 1));
  for (std::size_t i = 0; i < centres.size(); ++i) {
    if (means[i].weight > 0) centres[i] = means[i].color;
  }
}

std::vector<Oklab> main_colors(const std::vector<Shade>& shades) {
  constexpr std::size_t most = 8;
  constexpr int rounds = 6;
  std::vector<Oklab> centres{std::ranges::max_element(shades, {}, &Shade::weight)->color};
  const auto neglect = [&](const Shade& shade) {
    return shade.weight * unlikeness(shade.color, centres[nearest_of(centres, shade.color)]);
  };
  while (centres.size() < std::min(most, shades.size())) {
    centres.push_back(std::ranges::max_element(shades, {}, neglect)->color);
    for (int round = 0; round < rounds; ++round) recentre(centres, shades, false);
  }
  recentre(centres, shades, true);
  return centres;
}

/// Raises the darkest so that it shows and the lightest so that it glows, as a longer exposure would.
void light_up(std::vector<Oklab>& colors) {
  const auto [darkest, lightest] = std::ranges::minmax(colors, {}, &Oklab::lightness);
  const double range = lightest.lightness - darkest.lightness;
  const double low = std::max(darkest.lightness, 0.42);
  const double high = std::max(lightest.lightness, std::min(low + 1.5 * range, 0.88));
  for (Oklab& color : colors) {
    const double lightness = std::lerp(low, high, range > 0 ? (color.lightness - darkest.lightness) / range : 0);
    color = {lightness, color.tint * std::min(lightness / std::max(color.lightness, 0.01), 1.6)};
  }
}

/// The order with the least way to go, but with no dark or grey end: orbits gather there. The lighter end is the first.
std::vector<Oklab> in_smooth_order(const std::vector<Oklab>& colors) {
  const auto dullness = [&](std::size_t i) { return 1 - colors[i].lightness - 2 * std::abs(colors[i].tint); };
  std::vector<std::size_t> order(colors.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<Oklab> best = colors;
  double least = INFINITY;
  do {
    if (colors[order.front()].lightness < colors[order.back()].lightness) continue;
    double cost = dullness(order.front()) + dullness(order.back());
    for (std::size_t i = 1; i < order.size(); ++i)
      cost += std::sqrt(unlikeness(colors[order[i - 1]], colors[order[i]]));
    if (cost >= least) continue;
    least = cost;
    std::ranges::transform(order, best.begin(), [&](std::size_t i) { return colors[i]; });
  } while (std::ranges::next_permutation(order).found);
  return best;
}

/// Colours that differ more get more room, so that no stretch is steep. They are blended as stops are, and so become
/// the stops that are fitted.
Colors gradient_through(const std::vector<Oklab>& colors) {
  if (colors.size() == 1) return {usual_entries, from_oklab(colors[0])};
  std::vector<double> places{0};
  for (std::size_t i = 1; i < colors.size(); ++i)
    places.push_back(places.back() + 0.25 + std::sqrt(unlikeness(colors[i - 1], colors[i])));
  Colors gradient;
  for (std::size_t entry = 0, left = 0; entry < usual_entries; ++entry) {
    const double place = places.back() * static_cast<double>(entry) / (usual_entries - 1);
    while (left + 2 < places.size() && place > places[left + 1]) ++left;
    const double share = (place - places[left]) / (places[left + 1] - places[left]);
    gradient.push_back(rounded(mix(from_oklab(colors[left]), from_oklab(colors[left + 1]), share)));
  }
  return gradient;
}

}  // namespace
}  // namespace flambeau::palette

namespace flambeau {

std::vector<Color> palette_from_picture(std::string_view content, const std::string& source) {
  using namespace palette;
  try {
    std::vector<Oklab> colors = main_colors(shades_of(sample_photograph(content)));
    light_up(colors);
    return gradient_through(in_smooth_order(colors));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", source, error.what()));
  }
}

std::vector<Color> palette_from_picture(const std::filesystem::path& path) {
  return palette_from_picture(format::read_bytes(path), path.string());
}

bool holds_picture(const std::filesystem::path& path) {
  if (std::error_code ignored; !is_regular_file(path, ignored)) return false;
  std::string start(16, '\0');
  start.resize(std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  return palette::starts_as_picture(start);
}

}  // namespace flambeau
