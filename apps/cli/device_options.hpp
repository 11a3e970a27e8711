#pragma once

#include "command.hpp"
#include "flambeau/render.hpp"

namespace flambeau::cli {

/// `others`, and the options that say where to work. What they set must outlive them.
std::vector<Option> with_device_options(std::vector<Option> others, std::string& device, int& threads);
/// Those, and the options that say how to iterate.
std::vector<Option> with_device_options(std::vector<Option> others, std::string& device, int& threads,
                                        RenderOptions& options);

}  // namespace flambeau::cli
