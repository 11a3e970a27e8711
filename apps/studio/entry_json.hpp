#pragma once

// What the page is told of a file that has been read.

#include "studio/workshop.hpp"

namespace flambeau::studio {

Json json_of_entries(Images& images, const std::vector<Entry>& entries, const std::vector<std::string>& ids = {});
/// With the ids by which a save can name their flames.
Json json_of_shelved(Workshop& shop, const std::vector<Entry>& entries);
/// Its entries, and what a save to it needs. A file that is not there has none, and one that cannot be read has one
/// that says why.
Json json_of_file(Workshop& shop, const std::filesystem::path& file);

}  // namespace flambeau::studio
