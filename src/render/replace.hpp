#pragma once

#include "flambeau/replace.hpp"

namespace flambeau::render {

/// As `check_replaceable` for a file that is revised to hold so many flames. Its other text stays, so it may have any.
void check_revisable(const std::filesystem::path& path, std::size_t flames);

}  // namespace flambeau::render
