#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "studio/library_index.hpp"
#include "studio/library_records.hpp"

namespace flambeau::studio {

/// What tells one flame of a pack from the others, also after the pack has been edited.
Json trace_of(const Pack& pack, std::size_t place);
/// Where that flame is now: the one with its text, or else the likeliest with its xforms or its name that was not
/// there beside it.
std::optional<std::size_t> follow_trace(const Json& trace, const Pack& pack);

/// What the page calls a flame.
std::string key_of(const Pack& pack, std::size_t place);

/// The flames that the user has starred. One that is not found is kept, since its disk may come back.
class Favourites {
 public:
  explicit Favourites(std::filesystem::path folder) : records_(std::move(folder)) {}

  std::set<std::string> keys(const LibraryIndex& index);
  void set(const LibraryIndex& index, const Pack& pack, std::size_t place, bool is_favourite);

 private:
  void find_all(const LibraryIndex& index);

  LibraryRecords records_;
  int revision_ = -1;                            ///< Of the index in which they were found.
  std::multimap<std::string, std::string> ids_;  ///< Of the records, by the key of each one's flame.
};

}  // namespace flambeau::studio
