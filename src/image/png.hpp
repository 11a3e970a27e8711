#pragma once

#include <string>
#include <vector>

#include "flambeau/image.hpp"

namespace flambeau::image {

/// The pieces of a PNG file, in order. They do not depend on `threads`, which is at least 1.
std::vector<std::string> encode_png(const Image& image, int threads);

}  // namespace flambeau::image
