#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "flambeau/file.hpp"
#include "studio/flame_json.hpp"

namespace flambeau::studio {

/// Changes when the file does. It is empty if there is none.
std::string stamp_of(const std::filesystem::path& path);

/// A name that the user typed or pasted, made absolute. It may be in quotes, have spaces around, or begin with `~/`.
std::filesystem::path expanded_path(const std::string& name);

/// The same for a file. Throws an Error unless it is a regular file or a new one.
std::filesystem::path typed_path(const std::string& name);

/// The request's `path`. A file is replaced only if it is as the page last saw it, or if the user insists.
std::filesystem::path path_to_write(const Json& asked);

/// In lower case, with its dot.
std::string lower_extension(const std::filesystem::path& path);
bool is_flame_xml(const std::filesystem::path& path);

/// As `load` and `parse`, but a flame opens without the variations that are unknown and the images that cannot be read.
/// For the latter its entry also has an `error`. So whether a flame opens follows from its text, as saving assumes.
std::vector<Entry> load_to_edit(const std::filesystem::path& path, const std::vector<std::filesystem::path>& assets);
std::vector<Entry> parse_to_edit(std::string_view content, const std::string& name,
                                 const std::vector<std::filesystem::path>& assets);
/// It is empty if the file cannot be read.
std::string bytes_in(const std::filesystem::path& path);
/// With its folders. Says whether it could, since a cache that cannot be written costs only time.
bool write_cache(const std::filesystem::path& path, std::string_view bytes);

/// For what the studio keeps of the user's flames, which other users may not read.
void make_private_folder(const std::filesystem::path& folder);

}  // namespace flambeau::studio
