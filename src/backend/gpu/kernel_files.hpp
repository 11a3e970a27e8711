#pragma once

#include <string_view>

namespace flambeau::gpu {

/// The text of a file that kernels are made from, by its path under src/backend. The build embeds them.
std::string_view kernel_file(std::string_view path);

}  // namespace flambeau::gpu
