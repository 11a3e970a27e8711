#pragma once

// A picture's colours, from the files that cameras and phones save.

#include <cstdint>
#include <string_view>
#include <vector>

namespace flambeau::palette {

/// Whether the first bytes of a file are those of a picture, of whatever kind.
bool starts_as_picture(std::string_view start);

/// Pixels from all over it, packed as in a Bitmap, and in sRGB. Throws an Error with the cause alone.
std::vector<std::uint32_t> sample_photograph(std::string_view content);

}  // namespace flambeau::palette
