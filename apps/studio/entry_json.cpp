#include "studio/entry_json.hpp"

#include "studio/files.hpp"

namespace flambeau::studio {

Json json_of_entries(Images& images, const std::vector<Entry>& entries, const std::vector<std::string>& ids) {
  Json all = Json::array();
  for (const Entry& entry : entries) {
    all.push_back({{"flame", entry.flame ? images.json_of(*entry.flame) : Json()},
                   {"id", ids.empty() ? "" : ids[all.size()]},
                   {"error", entry.error},
                   {"unsupported", entry.unsupported}});
  }
  return all;
}

Json json_of_shelved(Workshop& shop, const std::vector<Entry>& entries) {
  return json_of_entries(shop.images, entries, shop.shelf.add_entries(entries));
}

Json json_of_file(Workshop& shop, const std::filesystem::path& file) {
  const std::string stamp = stamp_of(file);
  // A name that is not UTF-8 would come back from the page as another file's.
  const bool travels = Json::parse(as_json(file.string()).body) == file.string();
  Json all{{"path", file.string()},
           {"name", file.filename().string()},
           {"writable", travels && is_flame_xml(file)},
           {"stamp", stamp},
           {"entries", Json::array()}};
  try {
    if (!stamp.empty()) all["entries"] = json_of_shelved(shop, shop.images.load_file(file));
  } catch (const Error& error) {
    all["entries"] = json_of_entries(shop.images, {{.error = error.what()}});
  }
  return all;
}

}  // namespace flambeau::studio
