#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "flambeau/palette.hpp"
#include "flambeau/replace.hpp"
#include "format/colors.hpp"
#include "format/disk.hpp"
#include "format/text.hpp"
#include "palette/entries.hpp"

namespace flambeau::palette {
namespace {

/// On one line, and without the characters that are `special` to a format.
std::string plain_name(std::string_view name, std::string_view special = "") {
  std::string plain(name);
  const auto is_special = [&](char c) { return format::is_control(c) || special.find(c) != std::string_view::npos; };
  std::ranges::replace_if(plain, is_special, ' ');
  return std::string(format::trim(plain));
}

std::string as_map(const Colors& colors) {
  std::string text;
  for (const Color& c : colors) text += fmt::format("{} {} {}\n", level_of(c.r), level_of(c.g), level_of(c.b));
  return text;
}

std::string as_ugr(const Palette& palette, std::string_view given_name) {
  std::string name = plain_name(given_name, "{}\"<>;=#|");
  // An entry that is called "comment" is no gradient.
  if (name.empty() || format::lower_case(name) == "comment") name = format::trim(name + " palette");
  constexpr std::size_t most = format::gradient_places;
  const Colors colors = palette.colors.size() > most ? resampled(palette, most) : finely(palette);
  std::string text = fmt::format("{0} {{\ngradient:\n title=\"{0}\" smooth=no\n", name);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const Color& c = colors[i];
    text += fmt::format(" index={} color={}\n", format::gradient_place(i, colors.size()),
                        level_of(c.r) | level_of(c.g) << 8 | level_of(c.b) << 16);
  }
  return text + "}\n";
}

std::string as_ggr(const Colors& colors, const std::string& name) {
  const std::size_t segments = colors.size() - 1;
  const auto place = [&](std::size_t i) { return static_cast<double>(i) / static_cast<double>(segments); };
  const auto end = [&](std::size_t i) { return fmt::format("{} {} {} 1", colors[i].r, colors[i].g, colors[i].b); };
  std::string text = fmt::format("GIMP Gradient\nName: {}\n{}\n", name, segments);
  for (std::size_t i = 0; i < segments; ++i) {
    text +=
        fmt::format("{} {} {} {} {} 0 0\n", place(i), (place(i) + place(i + 1)) / 2, place(i + 1), end(i), end(i + 1));
  }
  return text;
}

/// A flame file has palettes too, and must not pass for a file of them.
bool holds_one_palette(const std::filesystem::path& path) {
  try {
    const std::string content = format::read_bytes(path);
    const bool is_markup = format::lower_case(format::decode_characters(content)).find("<palette") != std::string::npos;
    return !is_markup && parse_palettes(content, "").size() == 1;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace
}  // namespace flambeau::palette

namespace flambeau {

std::string encode_palette(const Palette& palette, std::string_view type, std::string_view name) {
  palette::check_colors(palette.colors);
  if (type == "map") return palette::as_map(palette.colors);
  if (type == "ugr") return palette::as_ugr(palette, name);
  if (type == "ggr") return palette::as_ggr(palette::finely(palette), palette::plain_name(name));
  throw Error(fmt::format("a palette is saved as ugr, map or ggr, not as {}", format::in_quotes(type)));
}

void save_palette(const Palette& palette, const std::filesystem::path& path, std::string_view name, bool force) {
  const std::string extension = format::lower_case(path.extension().string());
  if (extension != ".ugr" && extension != ".gradient" && extension != ".map" && extension != ".ggr")
    throw Error(fmt::format("cannot write \"{}\": a palette's name must end in .ugr, .map or .ggr", path.string()));
  const std::string text = encode_palette(palette, extension == ".gradient" ? "ugr" : extension.substr(1),
                                          name.empty() ? path.stem().string() : std::string(name));
  check_writable(path);
  if (!force && is_regular_file(path) && !is_empty(path) && !palette::holds_one_palette(path))
    throw Occupied(fmt::format("will not replace \"{}\": it holds something other than one palette", path.string()));
  write_file(path, std::array{std::string_view(text)});
}

}  // namespace flambeau
