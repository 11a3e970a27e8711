#if defined(FLAMBEAU_FONTS) && defined(_WIN32)

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <vector>

#include "variations/catalog.hpp"
#include "variations/shared/fonts.hpp"
#include "variations/shared/freetype.hpp"

namespace flambeau::variations {
namespace {

struct InstalledFont {
  bool is_styled;  ///< First, so that a family's plain face sorts before its others.
  std::string family, full_name;
  FontFile file;

  auto operator<=>(const InstalledFont&) const = default;
};

/// Says whether the file has such a face.
bool with_face(FT_Library library, const FontFile& file, const auto& use) {
  const auto& api = font_library<FreeType>();
  FT_Face face = nullptr;
  if (api.FT_New_Face(library, file.path.c_str(), file.index, &face) != 0) return false;
  if (FT_IS_SCALABLE(face) && face->family_name != nullptr && face->style_name != nullptr) use(face);
  api.FT_Done_Face(face);
  return true;
}

std::vector<InstalledFont> find_fonts() {
  const auto library = font_library<FreeType>().start();
  std::vector<InstalledFont> fonts;
  for (const auto& [variable, folder] : {std::pair("WINDIR", "Fonts"), {"LOCALAPPDATA", "Microsoft/Windows/Fonts"}}) {
    const char* const base = std::getenv(variable);
    if (base == nullptr) continue;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(base) / folder, absent)) {
      FontFile file{entry.path().string()};
      const auto add = [&](FT_Face face) {
        const std::string family = lower_case(face->family_name), style = lower_case(face->style_name);
        fonts.push_back({style != "regular" && style != "book", family, fmt::format("{} {}", family, style), file});
      };
      while (with_face(library.get(), file, add)) ++file.index;
    }
  }
  std::ranges::sort(fonts);
  return fonts;
}

FontFile first_font(const auto& fits) {
  static const std::vector<InstalledFont> fonts = find_fonts();
  const auto found = std::ranges::find_if(fonts, fits);
  return found == fonts.end() ? FontFile() : found->file;
}

}  // namespace

FontFile font_named(const std::string& name) {
  return first_font([wanted = lower_case(name)](const InstalledFont& font) {
    return font.family == wanted || font.full_name == wanted;
  });
}

FontFile usual_font(FontKind kind) {
  // Those that Java takes there.
  const FontFile usual =
      font_named(std::array{"Arial", "Times New Roman", "Courier New"}.at(static_cast<std::size_t>(kind)));
  return usual.path.empty() ? first_font([](const InstalledFont&) { return true; }) : usual;
}

FontFile font_with(char32_t letter) {
  const auto& api = font_library<FreeType>();
  const FontFile found = first_font([&, library = api.start()](const InstalledFont& font) {
    bool has = false;
    with_face(library.get(), font.file, [&](FT_Face face) { has = api.FT_Get_Char_Index(face, letter) != 0; });
    return has;
  });
  return found.path.empty() ? usual_font(FontKind::sans_serif) : found;
}

}  // namespace flambeau::variations

#endif
