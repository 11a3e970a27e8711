#include "breed/palettes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <complex>
#include <numbers>

#include "flambeau/breed.hpp"
#include "flambeau/error.hpp"
#include "palette/oklab.hpp"

namespace flambeau {
namespace {

/// A colour in OKLCh: lightness and chroma in hundredths, and hue in degrees.
struct Stop {
  double lightness, chroma, hue;
};

struct Design {
  const char* name;
  std::array<Stop, 7> stops;
};

// Lightness rises and falls, since that is what shows a flame's layers. No end is dark: orbits gather there.
constexpr std::array<Design, 22> designs{{
    {"amethyst",
     {{{92, 5, 320}, {68, 19, 315}, {42, 19, 295}, {58, 16, 270}, {86, 8, 230}, {93, 9, 95}, {72, 15, 65}}}},
    {"aurora",
     {{{90, 18, 145}, {70, 14, 175}, {42, 10, 240}, {50, 21, 295}, {70, 21, 345}, {90, 7, 20}, {80, 13, 195}}}},
    {"autumn", {{{88, 16, 95}, {70, 18, 55}, {45, 17, 28}, {62, 20, 35}, {92, 8, 85}, {50, 11, 130}, {74, 16, 118}}}},
    {"blossom", {{{95, 3, 10}, {76, 14, 0}, {50, 20, 0}, {82, 11, 40}, {95, 8, 100}, {72, 14, 140}, {55, 9, 175}}}},
    {"copper", {{{90, 8, 75}, {68, 15, 50}, {42, 11, 35}, {78, 12, 65}, {92, 5, 170}, {48, 8, 195}, {76, 12, 180}}}},
    {"coral", {{{70, 19, 25}, {86, 11, 60}, {96, 4, 95}, {78, 13, 190}, {44, 10, 240}, {62, 13, 225}, {88, 9, 190}}}},
    {"dusk", {{{92, 12, 90}, {75, 16, 50}, {60, 21, 10}, {40, 16, 320}, {45, 16, 280}, {66, 14, 260}, {88, 6, 240}}}},
    {"forge", {{{97, 6, 100}, {84, 17, 82}, {66, 21, 42}, {42, 17, 25}, {56, 22, 28}, {45, 6, 265}, {80, 7, 240}}}},
    {"glacier",
     {{{97, 2, 210}, {80, 12, 215}, {55, 16, 255}, {38, 14, 270}, {70, 12, 230}, {94, 4, 90}, {78, 14, 65}}}},
    {"harbour", {{{76, 17, 60}, {94, 7, 90}, {68, 11, 225}, {40, 12, 260}, {60, 15, 250}, {90, 5, 220}, {62, 20, 32}}}},
    {"jade", {{{94, 8, 130}, {74, 16, 155}, {44, 9, 175}, {66, 12, 185}, {92, 12, 100}, {74, 15, 75}, {54, 16, 35}}}},
    {"kingfisher",
     {{{80, 14, 205}, {56, 17, 250}, {38, 13, 265}, {74, 13, 200}, {96, 3, 90}, {76, 17, 62}, {60, 19, 38}}}},
    {"lagoon",
     {{{93, 13, 115}, {80, 16, 165}, {62, 11, 205}, {40, 13, 260}, {58, 18, 275}, {82, 10, 225}, {96, 4, 180}}}},
    {"lichen", {{{92, 12, 110}, {66, 14, 128}, {42, 7, 160}, {74, 7, 190}, {94, 3, 90}, {55, 13, 45}, {76, 15, 68}}}},
    {"neon",
     {{{86, 15, 195}, {56, 22, 265}, {48, 24, 305}, {68, 27, 345}, {78, 16, 45}, {94, 19, 108}, {82, 20, 150}}}},
    {"opal", {{{88, 9, 190}, {62, 13, 260}, {84, 10, 320}, {96, 5, 90}, {74, 13, 30}, {52, 12, 320}, {86, 11, 150}}}},
    {"orchid",
     {{{70, 23, 340}, {42, 18, 325}, {62, 19, 305}, {94, 4, 330}, {90, 16, 105}, {64, 15, 140}, {84, 11, 165}}}},
    {"peacock",
     {{{84, 15, 90}, {58, 14, 150}, {76, 14, 180}, {50, 15, 250}, {38, 18, 285}, {60, 20, 310}, {84, 11, 205}}}},
    {"pomegranate",
     {{{62, 23, 22}, {38, 15, 10}, {58, 22, 0}, {84, 10, 35}, {96, 5, 90}, {80, 15, 82}, {60, 11, 200}}}},
    {"regalia", {{{95, 8, 98}, {78, 16, 82}, {50, 12, 55}, {36, 15, 275}, {54, 20, 265}, {84, 8, 250}, {60, 21, 20}}}},
    {"saffron", {{{86, 17, 90}, {70, 19, 50}, {56, 22, 10}, {40, 16, 345}, {66, 20, 350}, {94, 6, 70}, {72, 12, 195}}}},
    {"storm", {{{96, 3, 260}, {68, 8, 255}, {40, 8, 270}, {60, 17, 290}, {86, 7, 280}, {94, 16, 102}, {74, 16, 70}}}},
}};

std::vector<Color> colors_of(const Design& design, std::uint64_t seed) {
  std::array stops = design.stops;
  if (seed != 0) {
    breed::Dice dice(seed);
    const double shift = dice.around(14);
    for (Stop& stop : stops) {
      stop.hue += shift + dice.around(8);
      stop.chroma *= dice.between(0.9, 1.25);
    }
    if (dice.chance(0.5)) std::ranges::reverse(stops);
  }
  const auto color_of = [](const Stop& stop) -> palette::Oklab {
    return {stop.lightness / 100, std::polar(stop.chroma / 100, stop.hue * std::numbers::pi / 180)};
  };
  constexpr int entries = 256;
  std::vector<Color> colors;
  for (int entry = 0; entry < entries; ++entry) {
    const double position = static_cast<double>(entry * (stops.size() - 1)) / (entries - 1);
    const std::size_t left = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    const double share = position - static_cast<double>(left);
    colors.push_back(from_oklab(blend(color_of(stops[left]), color_of(stops[left + 1]), share)));
  }
  return colors;
}

}  // namespace

std::vector<std::string> palette_names() {
  std::vector<std::string> names;
  names.reserve(designs.size());
  for (const Design& design : designs) names.emplace_back(design.name);
  return names;
}

std::vector<Color> named_palette(const std::string& name, std::uint64_t seed) {
  for (const Design& design : designs) {
    if (name == design.name) return colors_of(design, seed);
  }
  throw Error(fmt::format("there is no built-in palette \"{}\"; they are {}", name, fmt::join(palette_names(), ", ")));
}

std::vector<Color> breed::random_palette(Dice& dice) {
  const Design& design = dice.pick(designs);
  return colors_of(design, dice.bits());
}

void breed::spread_colors(std::vector<Xform>& xforms, Dice& dice) {
  std::vector<Xform*> order;
  double total = 0;
  for (Xform& xform : xforms) {
    if (xform.color_speed == 0) continue;  // It copies, as those for symmetry do.
    order.push_back(&xform);
    total += xform.weight;
  }
  if (total == 0) return;
  dice.shuffle(order);
  std::swap(order.front(), *std::ranges::max_element(order, {}, &Xform::weight));
  const double gaps = std::max(static_cast<double>(order.size()) - 1, 1.0);
  for (std::size_t i = 0; i < order.size(); ++i) {
    order[i]->color = i == 0 ? 1 : static_cast<double>(i - 1) / gaps;
    // An xform that runs many times in a row must take as many steps to cross the palette.
    const double rest = 1 - order[i]->weight / total;
    order[i]->color_speed = std::max(rest * dice.between(0.6, 0.95), 0.004);
  }
}

}  // namespace flambeau
