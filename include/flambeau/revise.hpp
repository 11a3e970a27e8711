#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "flambeau/file.hpp"

namespace flambeau {

struct Revision {
  std::string content{};
  /// False if the program that wrote the file would misread one of its flames now, so that the file should be kept.
  bool stays_native = true;
};

/// The bytes of a flame file that holds `flames` in place of those that `options` read from `content`. All else stays
/// byte for byte: flames that were not edited, flames that cannot be read, comments and the pack's name.
Revision revise(std::string_view content, std::span<const Flame> flames, const ReadOptions& options = {});

/// A name like `path` that no file has: `pack-edited.flame`, then `pack-edited-2.flame`.
std::filesystem::path name_beside(const std::filesystem::path& path);

}  // namespace flambeau
