// The user's folders of flames.

#include <fmt/format.h>

#include "flambeau/printable.hpp"
#include "flambeau/system.hpp"
#include "studio/entry_json.hpp"
#include "studio/favourites.hpp"
#include "studio/library_pictures.hpp"
#include "studio/typed_folders.hpp"

namespace flambeau::studio {

namespace fs = std::filesystem;

namespace {

fs::path library_part(const fs::path& home, const char* name) { return home.empty() ? home : home / "library" / name; }

class Library {
 public:
  explicit Library(Workshop& shop)
      : shop_(shop),
        pictures_(library_part(os::cache_folder(), "thumbnails"), shop.settings.assets),
        index_(library_part(os::cache_folder(), "index"), shop.settings.assets,
               [this](const Packs& packs) { pictures_.keep_only(packs); }) {}

  /// It takes up what other studios have changed.
  Json status(bool rescans = false) {
    const std::scoped_lock lock(mutex_);
    folders_.refresh();
    std::vector<fs::path> paths;
    Json folders = Json::array();
    for (const auto& [id, record] : folders_.all()) {
      paths.push_back(record.path);
      folders.push_back({{"id", id}, {"path", record.path.string()}});
    }
    index_.cover(paths, rescans);
    const LibraryIndex::Progress progress = index_.progress();
    return {{"folders", folders},           {"favourites", favourites_.keys(index_)},
            {"busy", progress.is_busy},     {"read", progress.read},
            {"files", progress.files},      {"notice", progress.notice},
            {"revision", progress.revision}};
  }

  /// A line for each pack, followed by one for each of its cards, which begins with a tab. JSON would take far longer.
  std::string listing() const {
    std::string lines;
    for (const auto& [id, pack] : index_.packs()) {
      if (pack->cards.empty()) continue;
      lines.append(id).append("\t").append(printable(pack->path.string())) += '\n';
      for (const Card& card : pack->cards) {
        for (const std::string* field :
             {&card.print, &card.look, &card.name, &card.author, &card.variations, &card.error})
          lines.append("\t").append(*field);
        lines += '\n';
      }
    }
    return lines;
  }

  Json add_folder(const std::string& typed) {
    const fs::path folder = typed_folder(typed);
    folders_.put(id_of(folder.string()), folder);
    return status();
  }

  Json remove_folder(const std::string& id) {
    if (const std::scoped_lock lock(mutex_); folders_.all().contains(id)) folders_.remove(id);
    return status();
  }

  Json star(const std::string& key, bool is_favourite) {
    const auto [pack, place] = find(key);
    std::unique_lock lock(mutex_);
    favourites_.set(index_, *pack, place, is_favourite);
    lock.unlock();
    return status();
  }

  /// One flame, with its file's path. If it is to go `elsewhere`, it holds its images itself.
  Json flame(const std::string& key, bool elsewhere) {
    const auto [open, place] = find_now(key);
    Entry entry = open->entries[place];
    if (!entry.flame) throw Error(entry.error);
    if (elsewhere && !entry.image_files.empty()) entry.flame->original = {};
    return {{"path", open->pack.path.string()}, {"entries", json_of_entries(shop_.images, {entry})}};
  }

  Json file(const std::string& key) {
    const auto [open, place] = find_now(key);
    Json file = json_of_file(shop_, open->pack.path);
    file["place"] = place;
    return file;
  }

  std::string pictures(const Json& asked) {
    std::vector<LibraryPictures::Wanted> wanted;
    for (const std::string& key : asked.at("keys").get<std::vector<std::string>>()) {
      const std::size_t colon = key.find(':');
      wanted.push_back({index_.find(key.substr(0, colon)), key.substr(colon + 1)});
    }
    return pictures_.batch(wanted, whole_of(asked, "width", 16, 768), asked.value("draws", true));
  }

 private:
  std::pair<std::shared_ptr<const Pack>, std::size_t> find(const std::string& key) const {
    const std::size_t colon = key.find(':');
    const std::shared_ptr<const Pack> pack = index_.find(key.substr(0, colon));
    const std::optional<std::size_t> place = pack ? pack->place_of(key.substr(colon + 1)) : std::nullopt;
    if (!place) throw Forgotten("That flame is no longer in the library.");
    return {pack, *place};
  }

  /// The file may have changed since it was indexed.
  std::pair<std::shared_ptr<const OpenPack>, std::size_t> find_now(const std::string& key) {
    const auto [pack, was_at] = find(key);
    const std::shared_ptr<const OpenPack> open = pictures_.open(pack->path);
    const std::optional<std::size_t> place = follow_trace(trace_of(*pack, was_at), open->pack);
    if (!place) throw Forgotten(fmt::format("That flame is no longer in \"{}\".", pack->path.string()));
    return {open, *place};
  }

  Workshop& shop_;
  std::mutex mutex_;  ///< For the folders and the favourites.
  LibraryRecords folders_{library_part(os::state_folder(), "folders")};
  Favourites favourites_{library_part(os::state_folder(), "favourites")};
  LibraryPictures pictures_;
  LibraryIndex index_;
};

}  // namespace

void add_library_routes(Routes& routes, Workshop& shop) {
  const auto library = std::make_shared<Library>(shop);
  const auto add = [&](const char* name, const std::function<Json(Library&, const Json&)>& answer) {
    routes.add(name, [library, answer](const Json& asked) { return as_json(answer(*library, asked)); });
  };
  add("library", [](Library& own, const Json& asked) { return own.status(asked.value("rescan", false)); });
  add("library_add", [](Library& own, const Json& asked) { return own.add_folder(asked.at("path")); });
  add("library_remove", [](Library& own, const Json& asked) { return own.remove_folder(asked.at("id")); });
  add("library_star", [](Library& own, const Json& asked) { return own.star(asked.at("key"), asked.at("on")); });
  add("library_file", [](Library& own, const Json& asked) { return own.file(asked.at("key")); });
  add("library_flame",
      [](Library& own, const Json& asked) { return own.flame(asked.at("key"), asked.value("elsewhere", false)); });
  routes.add("library_list", [library](const Json&) { return Reply{library->listing(), "text/plain; charset=utf-8"}; });
  routes.add("library_pictures", [library](const Json& asked) {
    return Reply{library->pictures(asked), "application/octet-stream"};
  });
  routes.add("folders", [](const Json& asked) { return as_json(folder_completions(asked.at("typed"))); });
}

}  // namespace flambeau::studio
