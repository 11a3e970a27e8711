#pragma once

#include <filesystem>
#include <list>
#include <mutex>
#include <string>
#include <vector>

#include "studio/pack.hpp"

namespace flambeau::studio {

/// The thumbnails of the library's flames, each of which fits in `width` by two thirds of that. Any thread may use it.
class LibraryPictures {
 public:
  /// They are kept in `folder`, unless that is empty.
  LibraryPictures(std::filesystem::path folder, std::vector<std::filesystem::path> assets)
      : folder_(std::move(folder)), assets_(std::move(assets)) {}

  struct Wanted {
    std::shared_ptr<const Pack> pack;  ///< May be null.
    std::string print;
  };

  /// A line of JSON, and then the JPEGs. For each flame the line has its picture's size, or why there can be none, or 0
  /// to ask again. It gives all that are kept; or if there are none and it `draws`, the first few. So the page needs
  /// only one connection, and what is kept does not wait for what must be drawn.
  std::string batch(const std::vector<Wanted>& wanted, int width, bool draws);
  /// Deletes those of all other flames.
  void keep_only(const Packs& packs) const;

  /// The file as it is now. The last few are remembered.
  std::shared_ptr<const OpenPack> open(const std::filesystem::path& path);

 private:
  std::filesystem::path file_of(const Card& card, int width) const;
  /// It is empty if none is kept.
  std::string kept(const Wanted& wanted, int width) const;
  std::string draw(const Wanted& wanted, int width);

  const std::filesystem::path folder_;
  const std::vector<std::filesystem::path> assets_;
  std::mutex mutex_;
  std::list<std::shared_ptr<const OpenPack>> recent_;
};

}  // namespace flambeau::studio
