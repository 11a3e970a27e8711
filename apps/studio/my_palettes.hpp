#pragma once

// The palettes that the user has saved: a file for each, so that several studios can add to them at once.

#include <map>
#include <string>

#include "flambeau/palette.hpp"

namespace flambeau::studio {

/// By their ids, which sort from the oldest to the newest.
std::map<std::string, NamedPalette> my_palettes();
void keep_palette(const Palette& palette, const std::string& name);
void remove_palette(const std::string& id);

}  // namespace flambeau::studio
