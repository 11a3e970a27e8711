#pragma once

#include "command.hpp"
#include "flambeau/render.hpp"

namespace flambeau::cli {

/// `others`, then the options that say where and how to render.
std::vector<Option> with_device_options(std::vector<Option> others, std::string& device, int& threads,
                                        RenderOptions& options);

}  // namespace flambeau::cli
