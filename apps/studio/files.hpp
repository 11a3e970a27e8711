#pragma once

#include <filesystem>
#include <string>

#include "studio/flame_json.hpp"

namespace flambeau::studio {

/// Changes when the file does. It is empty if there is none.
std::string stamp_of(const std::filesystem::path& path);

/// A name that the user typed, made absolute. Throws an Error unless it is a regular file or a new one.
std::filesystem::path typed_path(const std::string& name);

/// The request's `path`. A file is replaced only if it is as the page last saw it, or if the user insists.
std::filesystem::path path_to_write(const Json& asked);

bool is_flame_xml(const std::filesystem::path& path);

}  // namespace flambeau::studio
