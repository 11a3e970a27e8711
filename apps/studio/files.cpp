#include "studio/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <functional>

#include "flambeau/error.hpp"
#include "flambeau/output.hpp"
#include "flambeau/system.hpp"
#include "studio/reply.hpp"

namespace flambeau::studio {

namespace fs = std::filesystem;

namespace {

/// `content` gives what the entries were read from, and is called only if one lacks its flame.
std::vector<Entry> with_imageless(std::vector<Entry> entries, const std::function<std::string()>& content) {
  if (std::ranges::all_of(entries, [](const Entry& entry) { return entry.flame.has_value(); })) return entries;
  std::vector<Entry> imageless = parse(content(), "", {.ignore_unknown = true});
  if (imageless.size() != entries.size()) throw Error("the file changed while it was being read");
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!entries[i].flame) entries[i].flame = std::move(imageless[i].flame);
  }
  return entries;
}

}  // namespace

std::string stamp_of(const fs::path& path) {
  std::error_code no_size, no_time;
  const std::uintmax_t size = fs::file_size(path, no_size);
  const fs::file_time_type time = fs::last_write_time(path, no_time);
  return no_size || no_time ? "" : fmt::format("{} {}", size, time.time_since_epoch().count());
}

fs::path expanded_path(const std::string& name) {
  const auto expanded = [](const std::string& text) {
    if (text.empty() || text.find('\0') != std::string::npos) throw Error("the file needs a name");
    const fs::path home = os::home_folder();
    const bool is_at_home = *fs::path(text).begin() == "~" && !home.empty();
    return fs::absolute(is_at_home ? home.string() + (text == "~" ? "/" : text.substr(1)) : text).make_preferred();
  };
  // A real name may begin or end with such marks too.
  if (std::error_code ignored; fs::exists(expanded(name), ignored)) return expanded(name);
  constexpr std::string_view spaces = " \t\r\n";
  std::string bare = name.substr(0, name.find_last_not_of(spaces) + 1);
  bare.erase(0, bare.find_first_not_of(spaces));
  if (bare.starts_with('"') || (bare.starts_with('\'') && bare.ends_with('\''))) {
    const char quote = bare.front();
    bare.erase(0, 1);
    if (bare.ends_with(quote)) bare.pop_back();
  }
  return expanded(bare);
}

fs::path typed_path(const std::string& name) {
  fs::path path = expanded_path(name);
  std::error_code fault;
  const fs::file_type type = fs::status(path, fault).type();
  // As from a session that was begun there.
  if (type == fs::file_type::not_found && path.filename().string().find(":\\") == 1)
    throw Error(fmt::format("\"{}\" is a path of Windows; choose another name", name));
  if (type == fs::file_type::not_found || type == fs::file_type::regular) return path;
  throw Error(fmt::format("\"{}\" is not a regular file{}", name, fault ? ": " + fault.message() : ""));
}

fs::path path_to_write(const Json& asked) {
  fs::path path = typed_path(asked.at("path").get<std::string>());
  const std::string known = asked.value("stamp", ""), stamp = stamp_of(path);
  if (stamp.empty() || stamp == known || asked.value("replace", false)) return path;
  throw Conflict(
      fmt::format("\"{}\" {}.", path.string(), known.empty() ? "exists" : "has been changed by another program"));
}

std::string lower_extension(const fs::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
  return extension;
}

bool is_flame_xml(const fs::path& path) {
  const std::string extension = lower_extension(path);
  return extension == ".flame" || extension == ".flam3" || extension == ".xml";
}

std::vector<Entry> load_to_edit(const fs::path& path, const std::vector<fs::path>& assets) {
  return with_imageless(load(path, {.ignore_unknown = true, .assets = assets}), [&] { return bytes_in(path); });
}

std::vector<Entry> parse_to_edit(std::string_view content, const std::string& name,
                                 const std::vector<fs::path>& assets) {
  return with_imageless(parse(content, name, {.ignore_unknown = true, .assets = assets}),
                        [&] { return std::string(content); });
}

std::string bytes_in(const fs::path& path) {
  try {
    return os::contents_of(path);
  } catch (const Error&) {
    return "";
  }
}

void make_private_folder(const fs::path& folder) {
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::owner_all);
}

bool write_cache(const fs::path& path, std::string_view bytes) {
  try {
    make_private_folder(path.parent_path());
    write_file(path, std::array{bytes});
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace flambeau::studio
