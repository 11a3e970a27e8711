#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

#include <memory>
#include <string>

#include "flambeau/error.hpp"
#include "flambeau/system.hpp"

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `name`.
#define FLAMBEAU_LOADED(name) decltype(::name)* name = library.find<decltype(::name)>(#name)

namespace flambeau::variations {

/// For a struct of a library's functions. Linking the font libraries would slow the program's start.
template <class Functions>
const Functions& font_library() try {
  static const Functions loaded;
  return loaded;
} catch (const Error& error) {
  throw Error(std::string("text needs a library of fonts: ") + error.what());
}

struct FreeType {
#ifdef _WIN32
  os::SharedLibrary library{"libfreetype.dll"};
#else
  os::SharedLibrary library{"libfreetype.so.6"};
#endif
  FLAMBEAU_LOADED(FT_Init_FreeType);
  FLAMBEAU_LOADED(FT_Done_FreeType);
  FLAMBEAU_LOADED(FT_New_Face);
  FLAMBEAU_LOADED(FT_Done_Face);
  FLAMBEAU_LOADED(FT_Set_Pixel_Sizes);
  FLAMBEAU_LOADED(FT_Get_Char_Index);
  FLAMBEAU_LOADED(FT_Load_Char);

  /// It owns the faces that are opened with it.
  std::shared_ptr<FT_LibraryRec_> start() const {
    FT_Library started = nullptr;
    if (FT_Init_FreeType(&started) != 0) throw Error("FreeType cannot start");
    return {started, FT_Done_FreeType};
  }
};

}  // namespace flambeau::variations
