#pragma once

#include <string>

namespace flambeau::media {

/// sRGB as an ICC profile of version 2, which more viewers and print drivers read than version 4.
std::string srgb_profile();

}  // namespace flambeau::media
