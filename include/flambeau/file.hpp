#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau {

/// One flame of a file. A broken one does not spoil the others.
struct Entry {
  std::string name{};
  std::string dialect{};  ///< The program whose reading applies, such as "flam3" or "fractorium".
  int line = 0;
  int width = 0, height = 0;
  std::vector<std::string> variations{};   ///< As the file spells them, sorted, each once.
  std::vector<std::string> unsupported{};  ///< Whatever would change the picture and is not implemented.
  std::optional<Flame> flame{};            ///< Valid, or absent if it cannot be rendered;
  std::string error{};                     ///< then this says why, as "file:line: cause".
};

/// Every flame in `content`, which messages call `source`. Throws an Error if there is none.
std::vector<Entry> parse(std::string_view content, const std::string& source);
std::vector<Entry> load(const std::filesystem::path& path);

}  // namespace flambeau
