#pragma once

#include <filesystem>
#include <vector>

#include "command.hpp"
#include "flambeau/movie.hpp"

namespace flambeau::cli {

inline bool is_standard_output(const std::filesystem::path& output) { return output == "-"; }

/// `others`, and options that set `codec` and `stream`, which must outlive them.
std::vector<Option> with_video_options(std::vector<Option> others, std::string& codec, StreamOptions& stream);

}  // namespace flambeau::cli
