#include "format/gimp_gradient.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "flame/color.hpp"
#include "flame/limits.hpp"
#include "format/fault.hpp"
#include "format/text.hpp"
#include "variations/formula/quotation.hpp"

namespace flambeau::format {
namespace {

/// A stretch of the gradient. The enumerations are in the order of the file's numbers.
struct Segment {
  enum class Blend : std::uint8_t { linear, curved, sine, sphere_rising, sphere_falling, step };
  enum class Path : std::uint8_t { rgb, hue_rising, hue_falling };

  double left = 0, middle = 0, right = 0;
  Color from, to;
  Blend blend = Blend::linear;
  Path path = Path::rgb;
};

/// Three places, two colours with their opacities, the blend and the path. The ends' sources may follow.
constexpr std::size_t segment_numbers = 13;

Segment segment_from(std::string_view row) {
  std::vector<double> numbers = to_numbers("a segment", row, segment_numbers, segment_numbers + 2);
  numbers.resize(segment_numbers + 2);
  const auto choice = [&](std::size_t at, std::string_view what, int last) {
    if (numbers[at] >= 0 && numbers[at] <= last) return static_cast<int>(numbers[at]);
    throw Error(fmt::format("a segment's {} is {}; it must be from 0 to {}", what, numbers[at], last));
  };
  const auto end_color = [&](std::size_t first, std::size_t source_at) -> Color {
    // An end may follow GIMP's foreground (1, 2) or background (3, 4), which are black and white until they are
    // changed.
    const int source = choice(source_at, "source of colour", 4);
    const auto channel = [&](std::size_t i) {
      return source == 0 ? std::clamp(numbers[first + i], 0.0, 1.0) : source <= 2 ? 0.0 : 1.0;
    };
    return {channel(0), channel(1), channel(2)};
  };
  return {numbers[0],
          numbers[1],
          numbers[2],
          end_color(3, 13),
          end_color(7, 14),
          static_cast<Segment::Blend>(choice(11, "blend", 5)),
          static_cast<Segment::Path>(choice(12, "colour type", 2))};
}

/// How far the colour has come at `place`, from 0 to 1.
double share_at(const Segment& segment, double place) {
  constexpr double tiny = 1e-10;
  const auto within = [&](double x, double margin) {
    const double share = (x - segment.left) / (segment.right - segment.left);
    return std::isfinite(share) ? std::clamp(share, margin, 1 - margin) : 0.5;
  };
  const double x = within(place, 0), middle = within(segment.middle, tiny);
  const double even = x <= middle ? x / middle / 2 : 1 - (1 - x) / (1 - middle) / 2;
  switch (segment.blend) {
    case Segment::Blend::curved: return std::pow(x, -1 / std::log2(middle));
    case Segment::Blend::sine: return (1 - std::cos(std::numbers::pi * even)) / 2;
    case Segment::Blend::sphere_rising: return std::sqrt(even * (2 - even));
    case Segment::Blend::sphere_falling: return 1 - std::sqrt(1 - even * even);
    case Segment::Blend::step: return x < middle ? 0 : 1;
    case Segment::Blend::linear: break;
  }
  return even;
}

Color color_at(const Segment& segment, double place) {
  const double share = share_at(segment, place);
  if (segment.path == Segment::Path::rgb) return mix(segment.from, segment.to, share);
  const Hsv from = to_hsv(segment.from), to = to_hsv(segment.to);
  // Between equal hues it goes once round.
  const double way = segment.path == Segment::Path::hue_rising ? 1 : -1, gap = way * (to.hue - from.hue);
  const double turn = way * (gap + 1 - std::ceil(gap));
  return to_color({from.hue + share * turn, std::lerp(from.saturation, to.saturation, share),
                   std::lerp(from.value, to.value, share)});
}

/// A longer palette that was written with a segment for each gap keeps its entries.
std::size_t entries_for(const std::vector<Segment>& segments) {
  constexpr std::size_t usual = 256;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    if (segments[i].left != static_cast<double>(i) / static_cast<double>(segments.size())) return usual;
  }
  return std::clamp<std::size_t>(segments.size() + 1, usual, limits::palette_entries);
}

std::vector<Color> sampled(const std::vector<Segment>& segments) {
  std::vector<Color> colors(entries_for(segments));
  auto segment = segments.begin();
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const double place = static_cast<double>(i) / static_cast<double>(colors.size() - 1);
    while (place > segment->right && segment + 1 != segments.end()) ++segment;
    colors[i] = color_at(*segment, place);
  }
  return colors;
}

}  // namespace

std::optional<NamedPalette> read_gimp_gradient(std::string_view text) {
  std::vector<std::string_view> lines = split_lines(text);
  for (std::string_view& line : lines) {
    remove_quote_marks(line);
    line = trim(line);
  }
  const auto heading = std::ranges::find(lines, "gimp gradient", [](std::string_view l) { return lower_case(l); });
  if (heading == lines.end()) return std::nullopt;

  NamedPalette palette;
  std::optional<double> count;
  std::vector<Segment> segments;
  std::string row;  // Mail wraps a segment over several lines.
  int number = static_cast<int>(heading - lines.begin()) + 1;
  for (auto line = heading + 1; line != lines.end() && count != std::ssize(segments); ++line) {
    const std::string_view data = trim(line->substr(0, line->find_first_of("#;")));
    at_line(++number, [&] {
      if (!count && lower_case(*line).starts_with("name:")) {
        palette.name = trim(line->substr(line->find(':') + 1));
      } else if (!count && !data.empty()) {
        count = std::floor(to_numbers("the count of segments", data, 1, 1).front());
        if (*count < 1 || *count > limits::palette_entries)
          throw Error(fmt::format("a gradient has from 1 to {} segments, not {}", limits::palette_entries, *count));
      } else if (!data.empty() && split_words(row.append(data).append(" ")).size() >= segment_numbers) {
        segments.push_back(segment_from(row));
        row.clear();
      }
    });
  }
  if (count != std::ssize(segments))
    throw Fault(number, fmt::format("the gradient ends after {} of its segments", segments.size()));
  palette.colors = sampled(segments);
  return palette;
}

}  // namespace flambeau::format
