#include "studio/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "flambeau/error.hpp"
#include "studio/reply.hpp"

namespace flambeau::studio {

namespace fs = std::filesystem;

std::string stamp_of(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return "";
  return fmt::format("{} {}", fs::file_size(path), fs::last_write_time(path).time_since_epoch().count());
}

fs::path typed_path(const std::string& name) {
  if (name.empty() || name.find('\0') != std::string::npos) throw Error("the file needs a name");
  const char* const home = std::getenv("HOME");
  fs::path path = fs::absolute(name.starts_with("~/") && home != nullptr ? home + name.substr(1) : name);
  if (fs::exists(path) && !fs::is_regular_file(path)) throw Error(fmt::format("\"{}\" is not a regular file", name));
  return path;
}

fs::path path_to_write(const Json& asked) {
  fs::path path = typed_path(asked.at("path").get<std::string>());
  const std::string known = asked.value("stamp", ""), stamp = stamp_of(path);
  if (stamp.empty() || stamp == known || asked.value("replace", false)) return path;
  throw Conflict(
      fmt::format("\"{}\" {}.", path.string(), known.empty() ? "exists" : "has been changed by another program"));
}

bool is_flame_xml(const fs::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
  return extension == ".flame" || extension == ".flam3" || extension == ".xml";
}

}  // namespace flambeau::studio
