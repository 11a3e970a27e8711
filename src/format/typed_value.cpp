#include "format/typed_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "format/attributes.hpp"
#include "format/colors.hpp"
#include "format/read_curves.hpp"
#include "format/text.hpp"

namespace flambeau::format {
namespace {

using Typed = std::optional<std::vector<double>>;

[[noreturn]] void refuse_typed(std::string_view name, std::string_view text, std::string_view demand) {
  throw Error(fmt::format("{} is {}; it must be {}", name, in_quotes(text), demand));
}

/// They may be in brackets, as JSON and Python print them.
Typed numbers_typed_in(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char c) { return std::string_view(",[]()").find(c) != std::string_view::npos; }, ' ');
  std::vector<double> numbers;
  for (const std::string_view word : split_words(spaced)) {
    const std::optional<double> parsed = to_number(word);
    if (!parsed) return std::nullopt;
    numbers.push_back(*parsed);
  }
  return numbers;
}

bool is_fraction(double x) { return x >= 0 && x <= 1; }

std::vector<double> typed_color(std::string_view name, std::string_view text) {
  const std::string_view word = trim(text);
  if (word.size() == 7 && word[0] == '#' && word.find_first_not_of("0123456789abcdefABCDEF", 1) == word.npos) {
    const Color color = hex_colors(word.substr(1), HexLayout::rgb).front();
    return {color.r, color.g, color.b, 1};
  }
  Typed channels = numbers_typed_in(text);
  if (channels && channels->size() == 3) channels->push_back(1);
  if (!channels || channels->size() != 4 || !std::ranges::all_of(*channels, is_fraction))
    refuse_typed(name, text, "red, green and blue from 0 to 1, or #rrggbb");
  return *channels;
}

}  // namespace

std::vector<double> typed_list(std::string_view name, std::string_view text, std::size_t count,
                               std::string_view demand) {
  const Typed numbers = numbers_typed_in(text);
  if (!numbers || (count > 0 && numbers->size() != count)) refuse_typed(name, text, demand);
  return *numbers;
}

std::vector<double> typed_numbers(std::string_view name, std::string_view text, const schema::Description& setting,
                                  schema::Place place) {
  const Attribute typed{std::string(name), std::string(text)};
  if (!setting.words.empty()) return {static_cast<double>(choice_of(typed, setting.words))};
  if (std::holds_alternative<bool*>(place)) {
    return {static_cast<double>(choice_of(typed, std::to_array<std::string_view>({"0", "1", "false", "true"})) % 2)};
  }
  if (std::holds_alternative<Color*>(place)) return typed_color(name, text);
  if (std::holds_alternative<Affine*>(place)) return typed_list(name, text, 6, "6 numbers");
  if (std::holds_alternative<std::vector<double>*>(place)) return typed_list(name, text, 0, "numbers");
  if (setting.about.limits.allows_none && lower_case(trim(text)) == "none") return {field::endless};
  const double number = number_of(typed);
  if (std::holds_alternative<double*>(place)) return {number};
  if (number != std::trunc(number)) refuse_typed(name, text, "a whole number");
  return {static_cast<double>(whole_number(typed, number))};
}

Curve typed_curve(std::string_view name, std::string_view text, Curve::Kind kind) {
  std::vector<Curve::Point> points;
  if (kind == Curve::Kind::bezier) {
    const std::vector<double> numbers = typed_list(name, text, 12, "x, y and weight for each of four points");
    for (std::size_t i = 0; i < numbers.size(); i += 3) points.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
    return {kind, points};
  }
  constexpr std::string_view demand = "two or more pairs of x and y from 0 to 1 with x rising, or empty";
  const std::vector<double> numbers = typed_list(name, text, 0, demand);
  if (numbers.size() == 2 || numbers.size() % 2 == 1 || !std::ranges::all_of(numbers, is_fraction))
    refuse_typed(name, text, demand);
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    if (!points.empty() && numbers[i] <= points.back().x) refuse_typed(name, text, demand);
    points.push_back({numbers[i], numbers[i + 1]});
  }
  return spline_through(std::move(points));
}

}  // namespace flambeau::format
