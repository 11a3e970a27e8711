#if defined(FLAMBEAU_FONTS) && !defined(_WIN32)

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>

#include <array>

#include "variations/catalog.hpp"
#include "variations/shared/fonts.hpp"
#include "variations/shared/freetype.hpp"

namespace flambeau::variations {
namespace {

class Fontconfig {
 public:
  using Pattern = std::shared_ptr<FcPattern>;

  Pattern parsed(const std::string& wish) const { return owned(FcNameParse(font_text(wish + ":outline=true"))); }

  Pattern best_match(const Pattern& wish) const {
    FcConfigSubstitute(nullptr, wish.get(), FcMatchPattern);
    FcDefaultSubstitute(wish.get());
    FcResult result{};
    return owned(FcFontMatch(nullptr, wish.get(), &result));
  }

  /// Null unless a font has this very name.
  Pattern named(const char* property, const std::string& name) const {
    const Pattern wish = parsed("");
    FcPatternAddString(wish.get(), property, font_text(name));
    Pattern font = best_match(wish);
    for (int i = 0; !text_in(font, property, i).empty(); ++i) {
      if (lower_case(text_in(font, property, i)) == lower_case(name)) return font;
    }
    return nullptr;
  }

  FontFile file_of(const Pattern& font) const {
    FontFile file{text_in(font, FC_FILE)};
    if (font) FcPatternGetInteger(font.get(), FC_INDEX, 0, &file.index);
    return file;
  }

 private:
  static const FcChar8* font_text(const std::string& text) { return reinterpret_cast<const FcChar8*>(text.c_str()); }

  Pattern owned(FcPattern* pattern) const { return pattern != nullptr ? Pattern(pattern, FcPatternDestroy) : nullptr; }

  /// Empty if there is none.
  std::string text_in(const Pattern& font, const char* property, int index = 0) const {
    FcChar8* text = nullptr;
    const bool has = font && FcPatternGetString(font.get(), property, index, &text) == FcResultMatch;
    return has ? reinterpret_cast<const char*>(text) : "";
  }

  os::SharedLibrary library{"libfontconfig.so.1"};
  FLAMBEAU_LOADED(FcNameParse);
  FLAMBEAU_LOADED(FcPatternAddString);
  FLAMBEAU_LOADED(FcPatternGetString);
  FLAMBEAU_LOADED(FcPatternGetInteger);
  FLAMBEAU_LOADED(FcPatternDestroy);
  FLAMBEAU_LOADED(FcConfigSubstitute);
  FLAMBEAU_LOADED(FcDefaultSubstitute);
  FLAMBEAU_LOADED(FcFontMatch);
};

FontFile font_for(const std::string& wish) {
  const auto& fonts = font_library<Fontconfig>();
  return fonts.file_of(fonts.best_match(fonts.parsed(wish)));
}

}  // namespace

FontFile font_named(const std::string& name) {
  const auto& fonts = font_library<Fontconfig>();
  const Fontconfig::Pattern family = fonts.named(FC_FAMILY, name);
  return fonts.file_of(family ? family : fonts.named(FC_FULLNAME, name));
}

FontFile usual_font(FontKind kind) {
  return font_for(std::array{"sans-serif", "serif", "monospace"}.at(static_cast<std::size_t>(kind)));
}

FontFile font_with(char32_t letter) { return font_for(fmt::format("sans-serif:charset={:x}", FcChar32{letter})); }

}  // namespace flambeau::variations

#endif
