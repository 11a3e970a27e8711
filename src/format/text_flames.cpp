#include "format/text_flames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "flambeau/error.hpp"
#include "flame/flam3_variations.hpp"
#include "flame/limits.hpp"
#include "format/text.hpp"
#include "format/xml_writer.hpp"
#include "variations/formula/quotation.hpp"

namespace flambeau::format {
namespace {

/// The attribute that each word of a flame becomes. Those with none do not change the picture.
const std::map<std::string_view, std::string_view>& flame_words() {
  static const std::map<std::string_view, std::string_view> words{{"background", "background"},
                                                                  {"brightness", "brightness"},
                                                                  {"center", "center"},
                                                                  {"cmap", "palette"},
                                                                  {"cmap_inter", ""},
                                                                  {"contrast", ""},
                                                                  {"gamma", "gamma"},
                                                                  {"hue_rotation", "hue"},
                                                                  {"image_size", "size"},
                                                                  {"nbatches", "passes"},
                                                                  {"pixels_per_unit", "scale"},
                                                                  {"pulse", ""},
                                                                  {"sample_density", "quality"},
                                                                  {"spatial_filter_radius", "filter"},
                                                                  {"spatial_oversample", "supersample"},
                                                                  {"time", "time"},
                                                                  {"vibrancy", "vibrancy"},
                                                                  {"white_level", ""},
                                                                  {"wiggle", ""},
                                                                  {"zoom", "zoom"}};
  return words;
}

bool is_xform_word(std::string_view word) {
  return word == "density" || word == "color" || word == "coefs" || word == "var";
}

bool is_keyword(std::string_view word) {
  return word == "xform" || word == "palette" || is_xform_word(word) || flame_words().contains(word);
}

/// A keyword and all up to the next.
struct Statement {
  std::string keyword, values;
  int line = 0;
};

struct TextFlame {
  std::vector<Statement> statements;
  bool is_closed = false;
};

/// `#` starts a comment and `;` ends a flame. A flame starts on a line that has a keyword and a number, so that the
/// prose around it is passed over.
std::vector<TextFlame> split_flames(std::string_view text) {
  std::vector<TextFlame> flames;
  int number = 0;
  for (std::string_view line : split_lines(text)) {
    ++number;
    remove_quote_marks(line);
    for (line = line.substr(0, line.find('#')); !line.empty();) {
      const std::size_t end = line.find(';');
      const std::vector<std::string_view> words = split_words(line.substr(0, end));
      line = end == std::string_view::npos ? "" : line.substr(end + 1);
      if (flames.empty() || flames.back().is_closed) {
        if (words.size() < 2 || !is_keyword(lower_case(words[0])) || !to_number(words[1])) continue;
        flames.emplace_back();
      }
      std::vector<Statement>& statements = flames.back().statements;
      for (const std::string_view word : words) {
        if (const std::string lower = lower_case(word); is_keyword(lower)) {
          statements.push_back({lower, "", number});
        } else {
          std::string& values = statements.back().values;
          values.append(values.empty() ? "" : " ").append(word);
        }
      }
      flames.back().is_closed = end != std::string_view::npos;
    }
  }
  return flames;
}

/// What a list of so many weights means. GIMP has 29 variations and once had the first 7, in an order of its own.
std::span<const std::string_view> variations_for(std::size_t weights) {
  static const std::vector<std::string_view> gimps = split_words(
      "linear sinusoidal spherical swirl horseshoe polar bent handkerchief heart disc spiral hyperbolic diamond ex "
      "julia waves fisheye popcorn exponential power cosine rings fan eyefish bubble cylinder noise blur "
      "gaussian_blur");
  return weights == 7 || weights == gimps.size() ? gimps : numbered_variations();
}

/// The weights are scaled to add up to 1.
void add_variations(Tag& xform, std::string_view list) {
  std::vector<double> weights;
  try {
    weights = to_numbers("var", list, 1, numbered_variations().size());
  } catch (const Error&) {
    return xform.add("var", list);
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] != 0) xform.add(variations_for(weights.size())[i], weights[i] / (sum == 0 ? 1 : sum));
  }
}

/// Red, green and blue for each entry, up to 1 or up to 255.
std::string palette_element(const Statement& statement) {
  Tag palette("palette");
  palette.add("format", "numbers");
  std::vector<double> channels;
  try {
    channels = to_numbers("palette", statement.values, 3, std::size_t{3} * limits::palette_entries);
  } catch (const Error&) {
    return palette.around(escaped_lines(statement.values));
  }
  const double full = std::ranges::max(channels) > 1 ? 255 : 1;
  std::string numbers;
  for (std::size_t i = 0; i < channels.size(); ++i)
    numbers += fmt::format("{} {}", channels[i] / full, i % 3 == 2 ? "1 " : "");
  return palette.around(numbers);
}

struct TextXform {
  std::string density = "0", color{}, coefs{}, var = "1";
  int line = 0;
};

class XmlFromText {
 public:
  void add(const TextFlame& flame) {
    std::map<std::string_view, std::string_view> settings{{"estimator_radius", "0"}, {"gamma_threshold", "0"},
                                                          {"highlight_power", "0"},  {"interpolation_type", "linear"},
                                                          {"temporal_samples", "1"}, {"palette_interpolation", "hsv"},
                                                          {"vibrancy", "0"}};
    std::vector<TextXform> xforms;
    std::size_t current = 0;
    std::string palette;
    for (const Statement& statement : flame.statements) {
      const auto& [keyword, values, line] = statement;
      if (keyword == "xform") {
        current = xform_number(statement);
      } else if (keyword == "palette") {
        palette = palette_element(statement);
      } else if (is_xform_word(keyword)) {
        if (current >= xforms.size()) xforms.resize(current + 1, {.line = line});
        set(xforms[current], statement);
      } else if (const std::string_view name = flame_words().at(keyword); !name.empty()) {
        settings[name] = values;
      }
    }
    go_to(flame.statements.front().line);
    xml += "<flame";
    for (const auto& [name, value] : settings) xml += fmt::format(" {}=\"{}\"", name, escaped_lines(value));
    xml += '>';
    for (const TextXform& xform : xforms) add(xform);
    xml += palette + (flame.is_closed ? "</flame>" : "");
  }

  std::string xml;

 private:
  static std::size_t xform_number(const Statement& statement) {
    constexpr int last = 11;
    const double number = to_number(statement.values).value_or(-1);
    if (number >= 0 && number <= last) return static_cast<std::size_t>(number);
    throw Error(fmt::format("on line {}, xform is {}; it must be a number from 0 to {}", statement.line,
                            in_quotes(statement.values), last));
  }

  static void set(TextXform& xform, const Statement& statement) {
    if (statement.keyword == "density") xform.density = statement.values;
    if (statement.keyword == "color") xform.color = statement.values;
    if (statement.keyword == "var") xform.var = statement.values;
    if (statement.keyword != "coefs") return;
    xform.coefs = statement.values;
    // In GIMP and in flam3 this outweighs a density that came before it.
    xform.density = "1";
  }

  void add(const TextXform& xform) {
    Tag tag("xform");
    tag.add("weight", xform.density);
    if (!xform.color.empty()) tag.add("color", xform.color);
    add_variations(tag, xform.var);
    if (!xform.coefs.empty()) tag.add("coefs", xform.coefs);
    go_to(xform.line);
    xml += tag.around("");
  }

  void go_to(int line) {
    for (; line_ < line; ++line_) xml += '\n';
  }

  int line_ = 1;
};

/// Whether it has coefs as a keyword, and no xform of XML.
bool is_text_flame(std::string_view text) {
  const std::string lower = lower_case(text);
  if (lower.find("<xform") != std::string::npos || lower.find("<iterator") != std::string::npos) return false;
  const std::vector<std::string_view> words = split_words(lower);
  return std::ranges::adjacent_find(words, [](std::string_view word, std::string_view next) {
           return word == "coefs" && to_number(next);
         }) != words.end();
}

}  // namespace

std::optional<std::string> xml_from_text_flames(std::string_view bytes) {
  constexpr std::size_t glance = std::size_t{64} << 10U, largest = std::size_t{16} << 20U;
  if (!is_text_flame(decode_characters(bytes.substr(0, glance)))) return std::nullopt;
  if (bytes.size() > largest) throw Error(fmt::format("it has more than {} MiB of flames as text", largest >> 20U));
  XmlFromText converter;
  for (const TextFlame& flame : split_flames(decode_characters(bytes))) converter.add(flame);
  return std::move(converter.xml);
}

}  // namespace flambeau::format
