#pragma once

#include <string>
#include <string_view>

namespace flambeau::gpu {

/// The text of a file that kernels are made from, by its path under src/backend. The build embeds them,
/// without the lines by which they include each other: they are joined in order.
std::string included(std::string_view path);

}  // namespace flambeau::gpu
