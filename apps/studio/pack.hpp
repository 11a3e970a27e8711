#pragma once

// What the library knows of one file.

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flambeau/file.hpp"

namespace flambeau::studio {

/// One flame. Its texts have no tabs or line ends.
struct Card {
  std::string print{};  ///< Follows from its text, and is the only such in its pack.
  std::string shape{};  ///< Follows from its xforms' affines and variations alone.
  std::string look{};   ///< Changes whenever its picture may. It is empty if the flame is broken.
  std::string name{}, author{}, variations{}, error{};
};

struct Pack {
  std::filesystem::path path{};
  std::map<std::string, std::string> stamps{};  ///< Of the file and of the images that it names, by path.
  std::vector<Card> cards{};

  bool is_current() const;
  std::optional<std::size_t> place_of(const std::string& print) const;
};

/// By the id of each one's path.
using Packs = std::map<std::string, std::shared_ptr<const Pack>>;

struct OpenPack {
  Pack pack{};
  std::vector<Entry> entries{};  ///< One for each card.
};

/// Whether its name is one that a file with flames may have.
bool may_be_pack(const std::filesystem::path& path);
/// A flame file that cannot be read has one card, which says why. A picture or other XML without flames has none.
OpenPack open_pack(const std::filesystem::path& path, const std::vector<std::filesystem::path>& assets);

std::string bytes_of_packs(const Packs& packs);
/// What is cut short is left out, and so is all that another build wrote.
Packs packs_from_bytes(std::string_view bytes);

}  // namespace flambeau::studio
