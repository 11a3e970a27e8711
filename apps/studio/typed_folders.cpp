#include "studio/typed_folders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "flambeau/error.hpp"
#include "studio/files.hpp"

namespace flambeau::studio {

namespace fs = std::filesystem;

namespace {

fs::path path_as_typed(const std::string& typed) {
  return typed.find_first_not_of(" \t\r\n\"'") == std::string::npos ? fs::current_path() / "" : expanded_path(typed);
}

std::string folded_name(const fs::path& path) {
  std::string name = path.filename().string();
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  return name;
}

}  // namespace

fs::path typed_folder(const std::string& typed) {
  if (typed.find_first_not_of(' ') == std::string::npos) throw Error("Type a folder's name, or choose one.");
  const fs::path path = path_as_typed(typed);
  std::error_code fault;
  if (const fs::directory_iterator listing(path, fault); fault)
    throw Error(fmt::format("\"{}\" cannot be added: {}.", path.string(), fault.message()));
  return canonical(path);
}

Json folder_completions(const std::string& typed) {
  constexpr std::size_t most_shown = 300, most_names = 100'000;
  const fs::path path = path_as_typed(typed), folder = (path.parent_path() / "").lexically_normal();
  const std::string start = folded_name(path);
  std::set<std::pair<std::string, fs::path>> found;
  std::error_code fault, ignored;
  std::size_t names = 0;
  for (fs::directory_iterator each(folder, fault); each != fs::directory_iterator() && ++names < most_names;
       each.increment(fault)) {
    const std::string name = folded_name(each->path());
    const bool is_hidden = name.starts_with('.') && start.empty();
    if (name.starts_with(start) && !is_hidden && each->is_directory(ignored)) found.emplace(name, each->path());
  }
  Json folders = Json::array();
  for (const auto& [name, each] : found) {
    if (folders.size() == most_shown) break;
    folders.push_back({{"name", each.filename().string()}, {"text", (each / "").string()}});
  }
  const fs::path up = start.empty() ? folder.parent_path().parent_path() / "" : folder;
  return {{"folders", folders},
          {"more", found.size() - folders.size()},
          {"up", start.empty() && !folder.has_relative_path() ? "" : up.string()}};
}

}  // namespace flambeau::studio
