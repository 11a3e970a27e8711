#pragma once

// Saving flames to the file that they came from.

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flambeau/file.hpp"

namespace flambeau {

struct Revision {
  std::string content{};
  /// False if the program that wrote the file would misread one of its flames now, so that the file should be kept.
  bool stays_native = true;
};

/// The bytes of a flame file that holds `flames` in place of those that were read from `content`. All else stays byte
/// for byte: flames that were not edited, flames that cannot be read, comments and the pack's name. Throws an Error if
/// a flame is not valid or `content` has none. `ignore_unknown` is as it was for reading.
Revision revise(std::string_view content, std::span<const Flame> flames, bool ignore_unknown = false);

/// A name like `path` that no file has: `pack-edited.flame`, then `pack-edited-2.flame`.
std::filesystem::path name_beside(const std::filesystem::path& path);
/// Whether the file has such a name and a flame in our own dialect, so that its original is safe under another.
bool was_saved_beside(const std::filesystem::path& path);

struct FlameSaveOptions {
  std::string dialect{};  ///< As for `to_xml`. With one, the file is written anew.
  bool force = false;     ///< Replace the file whatever it holds.
};

struct SavedFlames {
  std::filesystem::path path{};                  ///< Where they went.
  std::vector<std::vector<std::string>> lost{};  ///< As in Document.
};

/// Revises the file if any of the flames came from it, and otherwise writes what `to_xml` gives. What does not stay
/// native goes beside the file. Throws Occupied as `check_replaceable` does.
SavedFlames save(std::span<const Flame> flames, const std::filesystem::path& path,
                 const FlameSaveOptions& options = {});

}  // namespace flambeau
