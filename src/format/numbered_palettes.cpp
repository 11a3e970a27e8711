#include "format/numbered_palettes.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "flambeau/system.hpp"
#include "flame/color.hpp"
#include "format/attributes.hpp"
#include "format/colors.hpp"
#include "format/disk.hpp"
#include "format/text.hpp"

namespace flambeau::format {

std::string NumberedPalettes::list_path() {
  if (const char* given = std::getenv("flam3_palettes"); given != nullptr && *given != '\0') return given;
#ifdef _WIN32
  return os::program_path().replace_filename("flam3-palettes.xml").string();
#else
  constexpr const char* local = "/usr/local/share/flam3/flam3-palettes.xml";
  std::error_code ignored;
  return std::filesystem::exists(local, ignored) ? local : "/usr/share/flam3/flam3-palettes.xml";
#endif
}

void NumberedPalettes::load() {
  path_ = list_path();
  constexpr std::array<std::string_view, 1> roots{"palette"};
  scan_xml(decode_text(read_bytes(path_)), roots, [&](const Element& element, const std::optional<Fault>& fault) {
    int number = -1;
    Attributes(element).read({"number"}, number);
    if (!fault) hex_.emplace(number, element.value("data"));
  });
}

std::vector<Color> NumberedPalettes::get(int number, double hue_turns) {
  try {
    if (hex_.empty()) load();
  } catch (const Error& error) {
    throw Error(fmt::format("palette {} is one of flam3's numbered palettes: {} ({})", number, advice, error.what()));
  }
  const auto found = hex_.find(number);
  if (found == hex_.end()) throw Error(fmt::format("there is no palette {} in {}", number, path_));
  std::vector<Color> colors = hex_colors(found->second, HexLayout::padded_rgb, 256);
  rotate_hue(colors, hue_turns);
  return colors;
}

}  // namespace flambeau::format
