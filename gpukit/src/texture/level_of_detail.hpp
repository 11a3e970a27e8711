// Which mip levels a fetch reads.
#pragma once

#include "storage.hpp"

namespace gpukit::detail {

/// Before any bias or clamp.
float gradient_lod(const TextureDescription& texture, const Fetch& fetch);

/// In 256ths of a level, within the levels that exist.
int level_of_detail(const TextureStorage& texture, const Fetch& fetch);

}  // namespace gpukit::detail
