#pragma once

// The fonts that are installed. Where there is none to give, the path is empty.

#include <compare>
#include <cstdint>
#include <string>

namespace flambeau::variations {

struct FontFile {
  std::string path;
  int index = 0;  ///< Of the face, in a collection.

  auto operator<=>(const FontFile&) const = default;
};

enum class FontKind : std::uint8_t { sans_serif, serif, monospace };

/// By this very family or full name, in any case: Java takes no likeness for it.
FontFile font_named(const std::string& name);
FontFile usual_font(FontKind kind);
/// The usual one, if none has the letter.
FontFile font_with(char32_t letter);

}  // namespace flambeau::variations
