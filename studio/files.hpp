#pragma once

#include <filesystem>
#include <string>

#include "flambeau/image.hpp"

namespace flambeau::studio {

/// Changes when the file does. It is empty if there is none.
std::string stamp_of(const std::filesystem::path& path);

/// A name that the user typed, made absolute. Throws an Error unless it is a regular file or a new one.
std::filesystem::path typed_path(const std::string& name);

bool is_flame_xml(const std::filesystem::path& path);

/// The bytes of a file of this `type`, without writing one.
std::string encoded(const Image& image, const std::string& type);

}  // namespace flambeau::studio
