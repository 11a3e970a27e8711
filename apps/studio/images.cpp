#include "studio/images.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <utility>

#include "flambeau/assets.hpp"
#include "flambeau/error.hpp"
#include "studio/files.hpp"

namespace flambeau::studio {

std::string id_of(std::string_view content) {
  // Not std::hash, which differs between builds.
  const auto* const bytes = reinterpret_cast<const Bytef*>(content.data());
  return fmt::format("{:08x}{:08x}-{:x}", crc32_z(0, bytes, content.size()), adler32_z(1, bytes, content.size()),
                     content.size());
}

std::string Images::add(Bytes bytes, const std::string& id) {
  const std::string_view content(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  std::string own = id.empty() ? id_of(content) : id;
  const std::scoped_lock lock(mutex_);
  by_id_.try_emplace(own, std::move(bytes));
  return own;
}

Bytes Images::bytes_of(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) throw Error("the studio no longer has one of the flame's images; choose it again");
  return found->second;
}

std::vector<Entry> Images::load_file(const std::filesystem::path& file) {
  std::vector<Entry> entries = load_to_edit(file, assets_);
  const std::scoped_lock lock(mutex_);
  for (const Entry& entry : entries) {
    if (entry.flame && !entry.flame->original.text.empty()) homes_[id_of(entry.flame->original.text)] = file;
  }
  return entries;
}

std::vector<Entry> Images::parse_upload(std::string_view content, const std::string& name) const {
  return parse_to_edit(content, name, assets_);
}

Json Images::json_of(Flame flame) {
  Json ids = Json::object();
  for (auto& [name, bytes] : std::exchange(flame.images, {})) ids[name] = add(std::move(bytes));
  Json json = studio::json_of(flame);
  json["image_ids"] = std::move(ids);
  return json;
}

Flame Images::flame_of(const Json& json) const {
  Flame flame = studio::flame_of(json);
  for (const auto& [name, id] : json.value("image_ids", std::map<std::string, std::string>())) {
    flame.images[name] = bytes_of(id);
  }
  return flame;
}

Flame Images::drawable_flame_of(const Json& json) const {
  Flame flame = flame_of(json);
  std::unique_lock lock(mutex_);
  const auto home = homes_.find(id_of(flame.original.text));
  const std::filesystem::path file = home == homes_.end() ? "" : home->second;
  lock.unlock();
  load_images(flame, file.empty() ? assets_ : asset_folders(file, assets_));
  return flame;
}

}  // namespace flambeau::studio
