#pragma once

#include <string>
#include <vector>

#include "markup.hpp"

namespace flambeau::cli::flam3 {

/// Spells flames as flam3 does, under `hexpalette`, `intpalette`, `flam27` and `print_edit_depth`.
class Printer {
 public:
  Printer();

  /// The attributes of `extras` come last, and replace any of the same name.
  std::string text_of(Markup flame, const xml::Node& extras = {}) const;

 private:
  std::string palette_text(const std::vector<Color>& colors) const;

  bool hex_palette_, whole_colors_, old_form_;
  int edit_depth_;
};

/// flam3 2.7 has only the first so many variations.
inline constexpr std::size_t old_variation_count = 54;

}  // namespace flambeau::cli::flam3
