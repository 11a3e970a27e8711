#pragma once

// Folders as the user types or pastes them.

#include <filesystem>
#include <string>

#include "studio/flame_json.hpp"

namespace flambeau::studio {

/// Without links. Throws an Error unless it is a folder.
std::filesystem::path typed_folder(const std::string& typed);

/// The `folders` whose names begin as `typed` ends, each with the `text` that leads into it; the text that leads `up`;
/// and how many `more` there are.
Json folder_completions(const std::string& typed);

}  // namespace flambeau::studio
