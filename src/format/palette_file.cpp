#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "flambeau/file.hpp"
#include "flame/limits.hpp"
#include "format/colors.hpp"
#include "format/disk.hpp"
#include "format/gimp_gradient.hpp"
#include "format/quoted_xml.hpp"
#include "format/read_palette.hpp"
#include "format/text.hpp"
#include "variations/formula/quotation.hpp"

namespace flambeau::format {
namespace {

using Colors = std::vector<Color>;

/// Picks one of a file's palettes as they go by, or with no name all of them.
class Choice {
 public:
  explicit Choice(std::optional<std::string_view> name) : wanted_(lower_case(name.value_or(""))), takes_all_(!name) {}

  void take(std::string_view name, Colors colors) {
    if (!colors.empty()) taken.push_back({std::string(name), std::move(colors)});
  }
  bool is_made() const { return !takes_all_ && !taken.empty(); }

  /// `number` is the palette's own, if it has one; otherwise they count from 0.
  bool is(std::string_view name, std::string_view number = {}) {
    const std::string position = std::to_string(seen_++);
    constexpr int most_listed = 8;
    if (seen_ <= most_listed + 1) names_ += (seen_ == 1 ? "" : ", ") + (seen_ > most_listed ? "..." : in_quotes(name));
    return wanted_.empty() || wanted_ == lower_case(name) || wanted_ == (number.empty() ? position : number);
  }

  Error missing() const {
    if (seen_ == 0 || wanted_.empty()) return Error("there is no palette in it");
    return Error(fmt::format("none of its {} palettes is {}; they are {}", seen_, in_quotes(wanted_), names_));
  }

  std::vector<NamedPalette> taken;

 private:
  std::string wanted_, names_;
  bool takes_all_;
  int seen_ = 0;
};

int line_of(std::string_view text, std::string_view part) {
  return 1 + static_cast<int>(std::count(text.data(), part.data(), '\n'));
}

void from_xml(std::string_view text, Choice& choice) {
  constexpr std::array<std::string_view, 1> roots{"palette"};
  NumberedPalettes numbered;
  scan_xml(text, roots, [&](const Element& element, const std::optional<Fault>& fault) {
    if (choice.is_made() || !choice.is(element.value("name"), element.value("number"))) return;
    if (fault) throw Fault(*fault);
    choice.take(element.value("name"), read_palette_element(element, numbered));
  });
}

/// A file of gradients without its comments, its titles, which may hold anything, and the quote marks of mail.
std::string gradient_data(std::string_view text) {
  std::string data;
  bool in_braces = false, in_prose = false;
  for (std::string_view line : split_lines(text)) {
    remove_quote_marks(line);
    if (in_braces && !in_prose && trim(line).starts_with('#')) line = "";
    for (std::size_t i = 0; i < line.size(); ++i) {
      const char c = line[i];
      // A name may have a semicolon in it.
      if (c == ';' && !in_prose && (in_braces || i == 0 || is_space(line[i - 1]) || line[i - 1] == '}')) break;
      if (c == '{' && !in_braces)
        in_prose = lower_case(trim(line.substr(0, std::min<std::size_t>(i, 80)))) == "comment";
      if (c == '{' || c == '}') in_braces = c == '{';
      in_prose = in_prose && in_braces;
      data += c;
      if (in_braces && !in_prose && line.substr(i, 2) == "=\"") i = std::min(line.find('"', i + 2), line.size());
    }
    data += '\n';
  }
  return data;
}

/// The entries of a whole palette that was spread evenly over a gradient, or else the colour at each place.
Colors gradient_entries(const std::map<int, Color>& stops) {
  Colors entries;
  for (const auto& [place, color] : stops) {
    if (stops.size() < 256 || place != gradient_place(entries.size(), stops.size()))
      return fill_between(stops, gradient_places);
    entries.push_back(color);
  }
  return entries;
}

/// Ultra Fractal's gradients, with red in the low byte of a colour.
Colors gradient_colors(std::string_view text, std::string_view body) {
  constexpr int places = gradient_places;
  std::map<int, Color> stops;
  int index = 0;
  for (const std::string_view word : split_words(body)) {
    const std::string key = lower_case(word.substr(0, word.find('=')));
    if (key == "opacity:") break;
    if (key != "index" && key != "color") continue;
    const std::optional<double> value = to_number(word.substr(std::min(key.size() + 1, word.size())));
    if (!value || !(std::abs(*value) < 0x1p32))
      throw Fault(line_of(text, word), in_quotes(word) + " must give a whole number");
    const auto whole = static_cast<std::int64_t>(*value);
    if (key == "index") index = static_cast<int>((whole % places + places) % places);
    if (key == "color") stops[index] = from_bytes(whole & 255, whole >> 8 & 255, whole >> 16 & 255);
  }
  if (stops.empty()) throw Fault(line_of(text, body), "the gradient has no colour");
  return gradient_entries(stops);
}

void from_gradients(std::string_view text, Choice& choice) {
  std::string_view rest = text;
  for (std::size_t open = rest.find('{'); open != std::string_view::npos && !choice.is_made(); open = rest.find('{')) {
    const std::string_view before = trim(rest.substr(0, open));
    rest.remove_prefix(open + 1);
    const std::size_t close = rest.find('}');
    const std::string_view name = trim(before.substr(before.rfind('\n') + 1));
    if (close == std::string_view::npos) throw Fault(line_of(text, rest), "the gradient has no closing }");
    if (lower_case(name) != "comment" && choice.is(name))
      choice.take(name, gradient_colors(text, rest.substr(0, close)));
    rest.remove_prefix(close + 1);
  }
}

/// DOS ends a file with the last of these characters.
std::string_view before_remark(std::string_view row) {
  return trim(row.substr(0, std::min(row.find("//"), row.find_first_of(";#\x1a"))));
}

/// Fractint's maps: a colour a line, and anything after it is a remark.
Colors from_map(std::string_view text) {
  Colors colors;
  int line = 0;
  for (const std::string_view row : split_lines(text)) {
    ++line;
    const std::vector<std::string_view> words = split_words(before_remark(row).substr(0, 200));
    if (words.empty()) continue;
    std::array<double, 3> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      bytes[i] = i < words.size() ? to_number(words[i]).value_or(-1) : -1;
      if (!(bytes[i] >= 0 && bytes[i] <= 255)) {
        throw Fault(
            line, in_quotes(trim(row)) + " is not red, green and blue from 0 to 255, as a .map file has on each line");
      }
    }
    if (colors.size() == limits::palette_entries) {
      throw Fault(line, fmt::format("the palette has more than {} colours", limits::palette_entries));
    }
    colors.push_back(from_bytes(bytes[0], bytes[1], bytes[2]));
  }
  return colors;
}

std::vector<NamedPalette> chosen(std::string_view bytes, std::optional<std::string_view> name) {
  constexpr std::size_t largest = std::size_t{64} << 20U;
  if (bytes.size() > largest) throw Error(fmt::format("it is larger than {} MiB", largest >> 20U));
  const std::string text = decode_characters(bytes);
  const std::string data = gradient_data(text);
  const std::string lower = lower_case(data);
  const auto has = [&](std::string_view sign) {
    return std::ranges::any_of(split_lines(lower), [&](std::string_view line) {
      return !trim(line).starts_with('#') && line.find(sign) != std::string_view::npos;
    });
  };
  Choice choice(name);
  if (std::optional<NamedPalette> gradient = read_gimp_gradient(text)) {
    if (choice.is(gradient->name)) choice.take(gradient->name, std::move(gradient->colors));
  } else if (has("<palette")) {
    from_xml(without_quote_marks(text), choice);
  } else if (lower.find('{') != std::string::npos && has("index=")) {
    from_gradients(data, choice);
  } else {
    const auto is_mail = [](const auto& lines) { return std::ranges::any_of(lines, is_quoted); };
    choice.take("", from_map(innermost_quotation(text, is_mail)));
    if (name && !name->empty())
      throw Error(fmt::format("a .map file holds one palette, with no name such as {}", in_quotes(*name)));
  }
  if (choice.taken.empty()) throw choice.missing();
  return std::move(choice.taken);
}

std::vector<NamedPalette> chosen(std::string_view bytes, std::optional<std::string_view> name,
                                 const std::string& source) {
  try {
    return chosen(bytes, name);
  } catch (const Fault& fault) {
    throw Error(fmt::format("{}:{}: {}", source, fault.line(), fault.what()));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", source, error.what()));
  }
}

}  // namespace
}  // namespace flambeau::format

namespace flambeau {

std::vector<Color> load_palette(const std::filesystem::path& path, const std::string& name) {
  return format::chosen(format::read_bytes(path), name, path.string())[0].colors;
}

std::vector<NamedPalette> parse_palettes(std::string_view content, const std::string& source) {
  return format::chosen(content, std::nullopt, source);
}

}  // namespace flambeau
