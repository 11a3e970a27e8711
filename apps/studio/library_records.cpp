#include "studio/library_records.hpp"

#include <array>

#include "flambeau/error.hpp"
#include "flambeau/output.hpp"
#include "studio/files.hpp"

namespace flambeau::studio {

bool LibraryRecords::refresh() {
  std::map<std::string, Record> found;
  bool has_new = false;
  std::error_code absent;
  for (const auto& file : std::filesystem::directory_iterator(folder_, absent)) {
    if (file.path().extension() != ".json") continue;
    const std::string id = file.path().stem().string(), stamp = stamp_of(file);
    if (const auto known = records_.find(id); known != records_.end() && known->second.stamp == stamp) {
      found.insert(records_.extract(known));
      continue;
    }
    try {
      const Json json = Json::parse(bytes_in(file));
      if (json.at("version") != 1) continue;
      const Bytes name = json.at("path_bytes");
      found[id] = {std::string(name.begin(), name.end()), json, stamp};
      has_new = true;
    } catch (const Json::exception&) {
      continue;
    }
  }
  const bool has_lost = !records_.empty();
  records_ = std::move(found);
  return has_new || has_lost;
}

void LibraryRecords::put(const std::string& id, const std::filesystem::path& path, Json rest) const {
  if (folder_.empty()) throw Error("the library has nowhere to keep this, since there is no home folder");
  // JSON holds only UTF-8, and a path need not be. `path` is for people.
  const std::string name = path.string();
  rest.update({{"version", 1}, {"path", name}, {"path_bytes", Bytes(name.begin(), name.end())}});
  const std::string text = rest.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  make_private_folder(folder_);
  write_file(folder_ / (id + ".json"), std::array{std::string_view(text)});
}

void LibraryRecords::remove(const std::string& id) const { std::filesystem::remove(folder_ / (id + ".json")); }

}  // namespace flambeau::studio
