#include "flambeau/error.hpp"
#include "variations/shared/stencil.hpp"

#ifdef FLAMBEAU_FONTS

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "variations/catalog.hpp"
#include "variations/shared/fonts.hpp"
#include "variations/shared/freetype.hpp"

namespace flambeau::variations {
namespace {

constexpr std::size_t most_letters = 1000, longest_font_name = 200;

/// Without control characters.
std::u32string letters_of(std::string_view text) {
  std::u32string letters;
  try {
    letters = std::filesystem::path(std::u8string(text.begin(), text.end())).u32string();
  } catch (const std::runtime_error&) {
    throw Error("the text is not UTF-8");
  }
  std::erase_if(letters, [](char32_t letter) { return letter < U' ' || letter == U'\uFEFF'; });
  if (letters.size() > most_letters) throw Error(fmt::format("a text may have {} characters", most_letters));
  return letters;
}

/// A font, and those that stand in for the letters that it lacks.
class Typeface {
 public:
  explicit Typeface(const std::string& name) {
    // Java's names for the system's own fonts.
    const std::string lower = lower_case(name);
    const bool is_monospaced = lower == "monospaced" || lower == "dialoginput";
    const FontKind kind = lower == "serif" ? FontKind::serif
                          : is_monospaced  ? FontKind::monospace
                                           : FontKind::sans_serif;
    const FontFile named = font_named(name);
    main_ = opened(named.path.empty() ? usual_font(kind) : named);
  }

  FT_Face main() const { return main_; }

  /// Valid until the next call.
  FT_GlyphSlot glyph(char32_t letter, int size, FT_Int32 flags) {
    FT_Face face = main_;
    if (api_.FT_Get_Char_Index(face, letter) == 0) {
      FT_Face& other = stand_ins_[letter];
      if (other == nullptr) other = opened(font_with(letter));
      face = other;
    }
    flags |= FT_LOAD_TARGET_MONO | FT_LOAD_NO_BITMAP;
    if (api_.FT_Set_Pixel_Sizes(face, 0, size) != 0 || api_.FT_Load_Char(face, letter, flags) != 0)
      throw Error(fmt::format("the font cannot draw U+{:04X}", std::uint32_t{letter}));
    return face->glyph;
  }

 private:
  FT_Face opened(const FontFile& font) {
    if (font.path.empty()) throw Error("no font is installed; the package fonts-dejavu-core has one");
    FT_Face& face = faces_[font];
    if (face == nullptr &&
        (api_.FT_New_Face(library_.get(), font.path.c_str(), font.index, &face) != 0 || !FT_IS_SCALABLE(face)))
      throw Error(fmt::format("the font \"{}\" cannot be read", font.path));
    return face;
  }

  const FreeType& api_ = font_library<FreeType>();
  std::shared_ptr<FT_LibraryRec_> library_ = api_.start();
  std::map<FontFile, FT_Face> faces_;
  std::map<char32_t, FT_Face> stand_ins_;
  FT_Face main_ = nullptr;
};

void stamp(Bitmap& bitmap, const FT_Bitmap& glyph, int left, int top) {
  const int rows = std::min(static_cast<int>(glyph.rows), bitmap.height - top);
  const int columns = std::min(static_cast<int>(glyph.width), bitmap.width - left);
  for (int y = std::max(0, -top); y < rows; ++y) {
    for (int x = std::max(0, -left); x < columns; ++x) {
      const bool is_inked = (glyph.buffer[y * glyph.pitch + x / 8] & 0x80U >> x % 8) != 0;
      if (is_inked) bitmap.pixels[(top + y) * bitmap.width + left + x] = ~0U;
    }
  }
}

}  // namespace

Bitmap lettering(std::string_view text, std::string_view font, double size, double drop) {
  if (font.size() > longest_font_name) throw Error(fmt::format("a font's name may have {} bytes", longest_font_name));
  const std::u32string letters = letters_of(text);
  if (!(size >= 1) || letters.empty()) return {};
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  font.remove_prefix(std::min(font.find_first_not_of(" \t"), font.size()));
  Typeface typeface{std::string(font.substr(0, font.find_last_not_of(" \t\r\n") + 1))};

  // In multiples of the size.
  const double em = typeface.main()->units_per_EM, line = typeface.main()->height / em;
  const double lowered = std::clamp(drop / size, -100.0, 100.0);
  const auto length_at = [&](int pixels) {
    double length = 0;
    for (const char32_t letter : letters) length += std::round(typeface.glyph(letter, pixels, 0)->advance.x / 64.0);
    return length;
  };
  const double area = (length_at(1000) / 1000 + 2) * (std::max(line + lowered, 0.0) + 2);
  const int pixels = static_cast<int>(std::clamp(widest_stencil / std::sqrt(area), 1.0, size));
  const int lift = static_cast<int>(std::lround(lowered * pixels));

  Bitmap bitmap{static_cast<int>(length_at(pixels)) + 2 * pixels,
                std::max(static_cast<int>(std::lround(line * pixels)) + lift, 0) + 2 * pixels};
  bitmap.pixels.resize(static_cast<std::size_t>(bitmap.width) * bitmap.height);
  const int baseline = pixels + lift + static_cast<int>(0.95 + typeface.main()->ascender / em * pixels);
  int pen = pixels;
  for (const char32_t letter : letters) {
    const auto* glyph = typeface.glyph(letter, pixels, FT_LOAD_RENDER);
    stamp(bitmap, glyph->bitmap, pen + glyph->bitmap_left, baseline - glyph->bitmap_top);
    pen += static_cast<int>(std::lround(glyph->advance.x / 64.0));
  }
  return bitmap;
}

}  // namespace flambeau::variations

#else

flambeau::Bitmap flambeau::variations::lettering(std::string_view, std::string_view, double, double) {
  throw Error("this Flambeau was built without fonts; text needs libfreetype-dev and libfontconfig-dev");
}

#endif
