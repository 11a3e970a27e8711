#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "studio/flame_json.hpp"

namespace flambeau::studio {

/// JSON objects that name a path, each in a file of its own, so that two studios never overwrite each other's.
class LibraryRecords {
 public:
  struct Record {
    std::filesystem::path path{};
    Json rest = Json::object();
    std::string stamp{};
  };

  /// With no folder there are none, and adding one is an Error.
  explicit LibraryRecords(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Takes up what is in the folder now, and says whether anything differs. A file that is damaged, or of a later
  /// version, is left alone.
  bool refresh();
  /// By id, as of the last `refresh`.
  const std::map<std::string, Record>& all() const { return records_; }
  void put(const std::string& id, const std::filesystem::path& path, Json rest = Json::object()) const;
  void remove(const std::string& id) const;

 private:
  std::filesystem::path folder_;
  std::map<std::string, Record> records_;
};

}  // namespace flambeau::studio
