#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "flambeau/file.hpp"
#include "studio/flame_json.hpp"

namespace flambeau::studio {

/// The same bytes always have the same one.
std::string id_of(std::string_view content);

/// The files of the flames' images. The page's flames have `image_ids` in place of them, so that an edit neither sends
/// nor stores one again. An id follows from the bytes.
class Images {
 public:
  /// `assets` are the command's.
  explicit Images(std::vector<std::filesystem::path> assets) : assets_(std::move(assets)) {}

  /// Gives its id. The page says which, when it brings back an image that it has stored.
  std::string add(Bytes bytes, const std::string& id = "");
  Bytes bytes_of(const std::string& id) const;

  /// The flames of a file, which may use its folder from now on.
  std::vector<Entry> load_file(const std::filesystem::path& file);
  /// Flames that came through the browser, and so have no folder.
  std::vector<Entry> parse_upload(std::string_view content, const std::string& name) const;

  Json json_of(Flame flame);
  /// With the images that it has ids for.
  Flame flame_of(const Json& json) const;
  /// With those too that an edit has brought into use.
  Flame drawable_flame_of(const Json& json) const;

 private:
  const std::vector<std::filesystem::path> assets_;
  mutable std::mutex mutex_;
  std::map<std::string, Bytes> by_id_;
  std::map<std::string, std::filesystem::path> homes_;  ///< The file of each original text, by the id of that.
};

}  // namespace flambeau::studio
